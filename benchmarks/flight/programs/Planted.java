import java.lang.reflect.Field;
import jdk.jfr.FlightRecorder;

/** Runs the driver of a real application, with one of Gateway's faults on a thread beside it. */
class Planted extends Driver {
    void work() throws Exception {
        Driver application = (Driver) Class.forName(System.getProperty("driver")).getDeclaredConstructor().newInstance();
        Field arguments = Driver.class.getDeclaredField("arguments");
        arguments.setAccessible(true);
        arguments.set(application, arguments.get(this));
        Service fault = new Service() {
            void load() {}

            void serve(int tick) {}

            void misbehave(String name, int tick, double progress) {
                Gateway.Faults.plant(name, tick, progress);
            }
        };
        Thread beside = new Thread(() -> fault.run(new String[] {System.getProperty("fault"), "60"}));
        beside.setDaemon(true);
        beside.start();
        application.work();
        check(0, 0);
        // A driver halts the JVM, which would lose the recording.
        FlightRecorder.getFlightRecorder().getRecordings().get(0).stop();
    }
}
