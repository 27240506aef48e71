package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Passages;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * Where light can go, as a directed graph. A node is a <em>wave</em>: the light that leaves a terminal, named by that
 * terminal's id. It enters the terminal's mate and feeds another by each open passage of that part. The
 * wave of a port is the light that it launches into the circuit. Immutable.
 */
public final class SignalFlow {
    /** Stands for a wave that does not exist. */
    public static final int NONE = Wiring.OPEN;

    /** A passage with a smaller share of the power is closed: cos²(π/2) comes out as 4e-33, not zero. */
    private static final double CLOSED_SHARE = 1e-26;

    private static final int[] NO_PASSAGES = {};

    private final Wiring wiring;
    private final Passages passages;
    private final BitSet open;

    private SignalFlow(Wiring wiring, BitSet open) {
        this.wiring = wiring;
        this.passages = wiring.passages();
        this.open = open;
    }

    /** The passages that are open under the circuit's own settings, at any wavelength. */
    public static SignalFlow swept(Circuit circuit) {
        return openingToo(circuit, part -> circuit.wiring().part(part).model().isDispersive());
    }

    /** The passages that are open under the circuit's own settings, at its lasers' wavelengths. */
    public static SignalFlow of(Circuit circuit) {
        return openingToo(circuit, part -> false);
    }

    /** The passages that are open for some data row, in some repeat, or in some state of the dead cells. */
    public static SignalFlow possible(Circuit circuit) {
        List<Role> roles = circuit.layout().roles();
        return openingToo(
                circuit, part -> part < roles.size() && !roles.get(part).isConstant());
    }

    /** The passages that are open now, and all of those in parts that may change. */
    public static SignalFlow openingToo(Circuit circuit, IntPredicate changing) {
        Wiring wiring = circuit.wiring();
        Passages passages = wiring.passages();
        Scattering scattering = new Scattering(circuit);
        boolean severalLines = circuit.layout().lasers().size() > 1;
        BitSet open = new BitSet();
        for (int part = 0; part < wiring.parts().size(); part++) {
            PartModel model = wiring.part(part).model();
            boolean all = changing.test(part)
                    || (model.isDispersive() && (severalLines || model.kind() == Part.Kind.MULTIPORT));
            for (int passage = passages.first(part); passage < passages.first(part + 1); passage++) {
                open.set(passage, all || scattering.share(passage) > CLOSED_SHARE);
            }
        }
        return new SignalFlow(wiring, open);
    }

    /** This flow with no light passing through these parts. */
    public SignalFlow without(Iterable<Integer> parts) {
        BitSet rest = (BitSet) open.clone();
        for (int part : parts) {
            rest.clear(passages.first(part), passages.first(part + 1));
        }
        return new SignalFlow(wiring, rest);
    }

    public Wiring wiring() {
        return wiring;
    }

    /** The wave that a port launches. */
    public static int launchedBy(Wiring wiring, int port) {
        return wiring.id(wiring.portTerminal(port));
    }

    /** The wave that arrives at a port, or {@link #NONE}. */
    public static int arrivingAt(Wiring wiring, int port) {
        return wiring.mate(launchedBy(wiring, port));
    }

    public static int[] launchedBy(Wiring wiring, IntStream ports) {
        return ports.map(port -> launchedBy(wiring, port)).toArray();
    }

    static int[] arrivingAt(Wiring wiring, IntStream ports) {
        return ports.map(port -> arrivingAt(wiring, port)).toArray();
    }

    public static int[] launchedByLasers(Layout layout) {
        return launchedBy(layout.wiring(), layout.laserPorts());
    }

    public static int[] arrivingAtDetectors(Layout layout) {
        return arrivingAt(layout.wiring(), layout.detectors().stream().mapToInt(Detector::port));
    }

    /** The passages, open or not, that this wave can enter. */
    public int[] after(int wave) {
        return wiring.mate(wave) == NONE ? NO_PASSAGES : passages.from(wiring.mate(wave));
    }

    /** The passages, open or not, that lead to this wave. */
    public int[] before(int wave) {
        return passages.to(wave);
    }

    /** The wave that leaves a passage, or {@link #NONE} if it is closed. */
    public int fed(int passage) {
        return open.get(passage) ? passages.exit(passage) : NONE;
    }

    /** The wave that enters a passage, or {@link #NONE} if there is none or it is closed. */
    public int feeder(int passage) {
        return open.get(passage) ? wiring.mate(passages.entrance(passage)) : NONE;
    }

    /** The waves that this one feeds. */
    public IntStream next(int wave) {
        return Arrays.stream(after(wave)).map(this::fed).filter(fed -> fed != NONE);
    }

    /** The open passages by which other waves feed this one. */
    public IntStream feeding(int wave) {
        return Arrays.stream(before(wave)).filter(passage -> feeder(passage) != NONE);
    }

    /** These waves and all that they feed, however indirectly. */
    public BitSet downstream(int... waves) {
        return closure(waves, true);
    }

    /** These waves and all that feed them, however indirectly. */
    public BitSet upstream(int... waves) {
        return closure(waves, false);
    }

    /** The waves on some path from a source to a sink. */
    public BitSet between(int[] sources, int[] sinks) {
        BitSet waves = downstream(sources);
        waves.and(upstream(sinks));
        return waves;
    }

    private BitSet closure(int[] waves, boolean forward) {
        BitSet reached = new BitSet();
        int[] pending = Arrays.copyOf(waves, waves.length + passages.count());
        int size = waves.length;
        while (size > 0) {
            int wave = pending[--size];
            if (wave != NONE && !reached.get(wave)) {
                reached.set(wave);
                for (int passage : forward ? after(wave) : before(wave)) {
                    pending[size++] = forward ? fed(passage) : feeder(passage);
                }
            }
        }
        return reached;
    }
}
