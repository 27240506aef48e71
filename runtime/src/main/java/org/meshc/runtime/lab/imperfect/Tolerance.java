package org.meshc.runtime.lab.imperfect;

import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Loops;
import org.meshc.runtime.circuit.analysis.PathSearch;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.ShortestPaths;

/** Judges requirements on imperfect chips. */
final class Tolerance {
    /** An imperfect bar or cross always leaks, and so closes loops. Those that lose this much a round trip do not count. */
    static final double FAINT_LOOP_DB = 30;

    private Tolerance() {}

    static boolean meets(Analysis analysis, Requirement requirement) {
        return requirement.isMetBy(analysis)
                || (requirement instanceof Requirement.Feedforward && !hasStrongLoop(analysis.circuit()));
    }

    /** Among the waves that get more than a faint share of a laser's light; or among all, where there is no laser. */
    private static boolean hasStrongLoop(Circuit circuit) {
        Scattering scattering = new Scattering(circuit);
        PathSearch search = new PathSearch(SignalFlow.of(circuit));
        IntToDoubleFunction splittingDb = passage -> Math.max(0, -Decibels.ofRatio(scattering.share(passage)));
        BitSet lit = new BitSet();
        for (int source : Loops.entrances(circuit.layout())) {
            ShortestPaths paths = search.from(source, splittingDb, FAINT_LOOP_DB);
            IntStream.range(0, circuit.wiring().terminals())
                    .filter(wave -> Double.isFinite(paths.cost(wave)))
                    .forEach(lit::set);
        }
        IntToDoubleFunction lossDb = passage -> Math.max(0, scattering.lossDb(passage));
        return lit.stream()
                .anyMatch(wave ->
                        Double.isFinite(search.from(wave, lossDb, FAINT_LOOP_DB).cost(wave)));
    }
}
