package org.meshc.compiler.bench;

import java.util.Optional;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.freespace.bench.Element;

/**
 * A call of one of the bench's built-ins. It keeps its arguments, so that a check can point at the one to change.
 *
 * @param element what the light passes there, unless it is the modulator, the cameras or a plane
 */
record BenchCall(String builtin, String describe, Arguments arguments, Optional<Element> element) implements Value {
    static final String SLM = "slm";
    static final String CAMERAS = "cameras";
    static final String PLANE = "plane";

    @Override
    public String toString() {
        return builtin + "(…)";
    }
}
