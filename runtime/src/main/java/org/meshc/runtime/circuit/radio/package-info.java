/** The small-signal response of a circuit, from its modulators' drive to its detectors' voltage. */
@NullMarked
package org.meshc.runtime.circuit.radio;

import org.jspecify.annotations.NullMarked;
