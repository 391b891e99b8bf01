import org.apache.commons.math3.linear.*;

/** Moves a large matrix toward a target step by step. Each step makes several matrices of its size. */
class CommonsMath extends Driver {
    void work() {
        int size = argument("size"), steps = argument("steps");
        RealMatrix target = new BlockRealMatrix(size, size).scalarAdd(64), guess = new BlockRealMatrix(size, size);
        for (int step = 0; step < steps; step++) {
            RealMatrix error = target.subtract(guess).transpose();
            guess = guess.add(error.scalarMultiply(0.5));
        }
        check(64L * size, Math.round(guess.getTrace()));
    }
}
