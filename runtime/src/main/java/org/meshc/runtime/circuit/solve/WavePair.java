package org.meshc.runtime.circuit.solve;

import org.meshc.runtime.circuit.model.Wiring;

/** A path from any wave to another, which need not begin or end at a port. */
public record WavePair(int source, int sink) {
    public static WavePair between(Wiring wiring, int in, int out) {
        return new WavePair(SignalFlow.launchedBy(wiring, in), SignalFlow.arrivingAt(wiring, out));
    }
}
