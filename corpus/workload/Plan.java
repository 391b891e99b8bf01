import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Turns the parameters into lanes. Amounts are totals for the run, shared between the worker threads. */
final class Plan {
    private final Parameters parameters;
    private final int threads;
    private final double seconds;
    private final SplittableRandom seeds;

    private Plan(Parameters parameters) {
        this.parameters = parameters;
        threads = parameters.count("threads", 1);
        seconds = parameters.number("seconds", 0);
        seeds = new SplittableRandom(parameters.count("seed", 1));
    }

    static List<Lane> lanes(Parameters parameters) {
        Plan plan = new Plan(parameters);
        List<Lane> lanes = new ArrayList<>();
        for (int i = 0; i < plan.threads; i++) {
            lanes.add(plan.worker());
        }
        plan.addProcessWideWork(lanes.get(0));
        plan.addSideLanes(lanes);
        IdleThreads.start(
                parameters.count("idle_threads", 0),
                parameters.count("stack_depth", 0),
                parameters.count("idle_wake_ms", 0));
        return lanes;
    }

    private Lane worker() {
        Lane lane = new Lane(seconds);
        int garbageBytes = parameters.count("garbage_bytes", 256);
        lane.repeat(share("garbage_mb") / garbageBytes, new Window(16, garbageBytes));
        addLiveSet(lane);
        addWindow(lane, "window", 0, 1);
        addWindow(lane, "cache", 0, parameters.number("cache_until", 1));
        addSpike(lane);
        addHumongous(lane);
        addFragmenter(lane);
        addReferences(lane);
        lane.repeat(share("leak_mb") / Leak.ENTRY_BYTES, new Leak());
        lane.repeatBetween(0, 0.1, countShare("strings"), new Strings());
        return lane;
    }

    private void addLiveSet(Lane lane) {
        int objectBytes = parameters.count("live_bytes", 1024);
        LiveSet liveSet = new LiveSet((int) (share("live_mb") / objectBytes), objectBytes, seeds.split());
        lane.repeat(share("churn_mb") / objectBytes, liveSet::replaceOne);
        lane.repeat(countShare("pointer_writes"), liveSet::swapTwo);
    }

    /** Sessions, a cache and a spike differ only in their size, their turnover and when they are busy. */
    private Window addWindow(Lane lane, String name, double from, double to) {
        int objectBytes = parameters.count(name + "_bytes", 1024);
        Window window = new Window((int) (share(name + "_mb") / objectBytes), objectBytes);
        lane.repeatBetween(from, to, share(name + "_traffic_mb") / objectBytes, window);
        return window;
    }

    private void addSpike(Lane lane) {
        double from = parameters.number("spike_at", 0.6);
        double to = from + parameters.number("spike_length", 0.05);
        Window held = addWindow(lane, "spike", from, to);
        lane.repeatBetween(to, to + 0.001, 1, held::clear);
    }

    private void addHumongous(Lane lane) {
        int bytes = parameters.count("humongous_kb", 600) * 1024;
        lane.repeat(countShare("humongous_count"), new Window((int) countShare("humongous_kept"), bytes));
    }

    private void addFragmenter(Lane lane) {
        int waves = parameters.count("fragment_waves", 0);
        if (waves > 0) {
            Fragmenter fragmenter = new Fragmenter(share("fragment_mb"), parameters.count("fragment_kb", 128) * 1024);
            lane.repeat((long) waves * fragmenter.stepsPerWave(), fragmenter);
        }
    }

    private void addReferences(Lane lane) {
        References references = new References((int) countShare("weak_kept"), (int) countShare("referents_kept"));
        lane.repeat(share("soft_mb") / References.SOFT_ENTRY_BYTES, references::addSoft);
        lane.repeat(countShare("weak_references"), references::addWeak);
        lane.repeat(countShare("finalizers"), references::addFinalizable);
    }

    private void addProcessWideWork(Lane lane) {
        lane.repeat(parameters.count("explicit_gcs", 0), System::gc);
        lane.repeat(parameters.count("histograms", 0), Diagnostics::classHistogram);
        lane.repeatBetween(0.9, 1, parameters.count("excess_heap", 0), Excess::heap);
        lane.repeatBetween(0.9, 1, parameters.count("excess_array", 0), Excess::array);
        lane.repeatBetween(0.9, 1, parameters.count("excess_direct", 0), Excess::directBuffers);
        lane.repeatBetween(0.9, 1, parameters.count("excess_stack", 0), Excess::stack);
        lane.repeatBetween(0.9, 1, parameters.count("excess_native", 0), Excess::nativeMemory);
        int classes = parameters.count("classes", 0);
        ClassLoading loading = new ClassLoading(parameters.count("classes_kept", classes));
        lane.repeatBetween(0, parameters.number("classes_until", 1), classes, loading);
        lane.repeat(parameters.count("list_rebuilds", 0), new LongList(parameters.count("list_nodes", 0)));
    }

    /** Work that only disturbs the collector when it overlaps another thread's allocation. */
    private void addSideLanes(List<Lane> lanes) {
        long deflations = parameters.megabytes("deflate_mb") / Compression.BLOCK_BYTES;
        if (deflations > 0) {
            lanes.add(new Lane(seconds).repeat(deflations, new Compression(seeds.split())));
        }
        int loops = parameters.count("counted_loops", 0);
        if (loops > 0) {
            lanes.add(new Lane(seconds).repeat(loops, new CountedLoop(parameters.count("loop_millions", 200))));
        }
        int dumps = parameters.count("thread_dumps", 0);
        if (dumps > 0) {
            lanes.add(new Lane(seconds).repeat(dumps, Diagnostics::threadDump));
        }
    }

    private long share(String megabytesKey) {
        return parameters.megabytes(megabytesKey) / threads;
    }

    private long countShare(String key) {
        return (long) parameters.number(key, 0) / threads;
    }
}
