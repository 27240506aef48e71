package org.meshc.runtime.learn.ridge;

import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Memory;

/** The size of a ridge problem, and from it how the problem is solved and what that costs. */
public record RidgePlan(int rows, int channels, Penalty penalty) {
    /** What one core of a recent desktop processor does in a matrix product. */
    public static final double OPERATIONS_A_SECOND = 1.2e11;

    /** Rows or channels that go into the Gram matrix at a time. */
    static final int BLOCK = 1024;

    /** Rows on which a large problem's leave-one-out error is taken. */
    static final int VALIDATION_ROWS = 2048;

    /** Up to this, the readings are held in memory and decomposed once for every λ. */
    private static final double SMALL_OPERATIONS = 5e8;

    /** Up to this, a QR decomposition in plain Java takes a few seconds. */
    private static final double QR_OPERATIONS = 1e9;

    /** Below this, double precision costs about a second. */
    private static final double QUICK_OPERATIONS = 1e11;

    static final int USUAL_TRIALS = 4;
    private static final int MAX_WINDOWS = 32;

    /** For a channel's moments, scaling and weights. */
    private static final long BYTES_A_CHANNEL = 400;

    /** The validation rows of a larger side would not fit one buffer. */
    private static final int MAX_SIDE = 131_000;

    /** The size of the Gram matrix. */
    public int side() {
        return Math.min(rows, channels);
    }

    /** The least memory that training needs. With more, readings are stored and not computed again. */
    public long bytes() {
        return isSmall() ? 3L * rows * channels * Double.BYTES : bytes(precision());
    }

    /** Roughly how many single-precision operations training takes. One in double precision counts twice. */
    public double operations() {
        int trials = penalty instanceof Penalty.Fixed ? 1 : USUAL_TRIALS;
        return (gramOperations() + trials * Math.pow(side(), 3) / 3) * precision().bytes / Float.BYTES;
    }

    /** Refuses a problem that this machine cannot hold. */
    void requireMemory(long needed) {
        long available = Memory.available(needed);
        if (available < needed) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "training on " + rows + " rows of " + channels + " channels needs " + Memory.describe(needed)
                            + " of memory, and " + Memory.describe(available) + " is available; use fewer "
                            + (rows <= channels ? "training rows" : "channels"));
        }
        if (side() > MAX_SIDE) {
            throw InputException.cannotTrain(
                    "the training rows and the channels cannot both be over " + MAX_SIDE + "; use fewer of either");
        }
    }

    /** Where OpenBLAS loads either way, the decomposition replaces a Cholesky factor for each λ if both leave out every row. */
    boolean isSmall() {
        boolean triesAll = !(penalty instanceof Penalty.Fixed) && rows <= VALIDATION_ROWS;
        return gramOperations() <= SMALL_OPERATIONS && (side() <= Eigen.NATIVE_SIDE || triesAll);
    }

    boolean allowsQr() {
        return gramOperations() + 5 * Math.pow(side(), 3) <= QR_OPERATIONS;
    }

    Precision precision() {
        boolean tiny = penalty instanceof Penalty.Fixed fixed && fixed.lambda() < Precision.SINGLE.minLambda;
        return tiny || gramOperations() < QUICK_OPERATIONS ? Precision.DOUBLE : Precision.SINGLE;
    }

    /** The least room for stored readings that keeps the passes over the rows to a few dozen. */
    long windowBytes() {
        return rows <= channels ? (long) rows * channels * Float.BYTES / MAX_WINDOWS : 0;
    }

    /** The Gram matrix, its factor, a block of readings, the validation rows and the least window. */
    long bytes(Precision precision) {
        return 2 * TiledTriangle.bytes(precision, side())
                + (long) side() * (BLOCK + VALIDATION_ROWS) * precision.bytes
                + windowBytes()
                + BYTES_A_CHANNEL * channels;
    }

    private double gramOperations() {
        return (double) rows * channels * side();
    }
}
