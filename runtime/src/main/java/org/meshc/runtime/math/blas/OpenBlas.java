package org.meshc.runtime.math.blas;

import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.meshc.runtime.io.InputException;

/** Loads the native library, which only large readouts need. */
final class OpenBlas {
    private static final Optional<String> FAILURE = attempt();

    private OpenBlas() {}

    /** Does nothing after the first success. */
    static void load() {
        if (FAILURE.isPresent()) {
            throw InputException.cannotTrain(
                    "a readout this large needs OpenBLAS, which did not load (" + FAILURE.get() + "). It runs on Linux"
                            + " with glibc 2.17 on x86-64 or 2.27 on arm64, on macOS and on Windows for x86-64, and is unpacked into ~/.javacpp."
                            + " If programs may not run from there, set MESHC_JAVA_OPTS=-Dorg.bytedeco.javacpp.cachedir=DIR;"
                            + " on another system, use a container, or fewer channels");
        }
    }

    private static Optional<String> attempt() {
        // JavaCPP would otherwise hold the whole process to limits that it derives from the heap's.
        System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
        try {
            Loader.load(openblas.class);
            openblas.blas_set_num_threads(1);
            return Optional.empty();
        } catch (LinkageError failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return Optional.of(
                    String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
