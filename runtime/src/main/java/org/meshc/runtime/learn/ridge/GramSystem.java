package org.meshc.runtime.learn.ridge;

import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Progress;

/** One of the two ways to write a large ridge problem as {@code (Gram + penalty · I) · solution = right-hand side}. */
interface GramSystem {
    /** Adds the Gram matrix to {@code gram}, and measures the channels on the way. Called first. */
    ChannelScales accumulate(TiledTriangle gram, Progress progress);

    /** The right-hand side, with a column for each target. */
    NativeMatrix rightHandSide();

    /** The residuals of the validation rows. */
    LeaveOneOut leaveOneOut(TiledTriangle factor, NativeMatrix solution, double penalty);

    /** The weights {@code [target][channel]} of the centred and scaled channels. */
    double[][] weights(NativeMatrix solution);
}
