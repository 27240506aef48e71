package org.meshc.compiler.place.elm;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Role;

/** What a pipeline may do with each part of a {@link Fabric}, in flat arrays that never change. */
final class PipelineProblem {
    // The states of a part. Light that enters one in BAR or CROSS at slot s leaves at s ^ state.
    static final byte BAR = Slot.BAR;
    static final byte CROSS = Slot.CROSS;

    /** A cell of the random region. */
    static final byte MIX = 4;

    /** A splitter if the laser's light reaches it while arms are still wanted, and otherwise the same as MIX. */
    static final byte SPLIT = 5;

    /** A port or an open end, where light may leave. */
    static final byte EXIT = 6;

    /** No light may come here: a dead cell, or a cell or port that is another job's. */
    static final byte WALL = 7;

    /**
     * Losses are scaled to this mean, so that lossless chips get compact placements and lossy ones still mix. It is the
     * price of a cell in the score, and not a property of any chip.
     */
    private static final double CELL_LOSS_DB = 0.3;

    /** The same for a pipeline of many outputs, whose readings are nearer to the noise. */
    private static final double LARGE_CELL_LOSS_DB = 0.45;

    final Pipeline pipeline;
    final int[] mates;

    /** Each part's state before anything is placed. */
    final byte[] rest;

    final boolean[] mutable;
    final boolean[] mayEncode;
    final boolean[] mayDetect;
    final boolean[] maySupply;

    /** The cells that could couple light into the ring. */
    final boolean[] mayCouple;

    /** The factor by which each part scales the field. */
    final double[] amplitudes;

    // The slots of the ports that may have an output, and of the sources that the program names.
    final int[] outlets;
    final int[] inlets;

    final int[] pinnedEncoders;

    /** The closed walk of a resonant region, or none. */
    final int[] ring;

    PipelineProblem(Fabric fabric, Pipeline pipeline, int... ring) {
        this.pipeline = pipeline;
        this.ring = ring;
        mates = fabric.mates;
        Floorplan floorplan = fabric.floorplan;
        Function<List<Integer>, int[]> slots =
                ports -> ports.stream().mapToInt(fabric.lattice::portSlot).toArray();
        inlets = slots.apply(pipeline.sources());
        outlets = pipeline.sinks().isEmpty() ? fabric.sparePorts : slots.apply(pipeline.sinks());
        IntStream encoders =
                fabric.parts().filter(part -> pipeline.features() > 0 && floorplan.role(part) == Role.ENCODER);
        pinnedEncoders = encoders.filter(cell -> !floorplan.carriesLight(cell)).toArray();
        amplitudes = amplitudes(fabric, pipeline.outputs() > 16 ? LARGE_CELL_LOSS_DB : CELL_LOSS_DB);
        rest = new byte[fabric.open.length];
        mutable = new boolean[rest.length];
        mayEncode = new boolean[rest.length];
        mayDetect = new boolean[rest.length];
        maySupply = new boolean[rest.length];
        mayCouple = new boolean[rest.length];
        fabric.parts().forEach(part -> {
            mutable[part] = fabric.open[part] && !floorplan.carriesLight(part);
            mayEncode[part] = pinnedEncoders.length > 0 ? floorplan.role(part) == Role.ENCODER : mutable[part];
            rest[part] = restingState(floorplan, part);
        });
        rest[Slot.partOf(fabric.outside)] = EXIT;
        IntStream.of(outlets).forEach(slot -> mayDetect[Slot.partOf(slot)] = true);
        IntStream.of(fabric.sparePorts).forEach(slot -> maySupply[Slot.partOf(slot)] = true);
        for (int hop = 0; hop < ring.length; hop++) {
            int exit = ring[(hop + 1) % ring.length];
            int part = Slot.partOf(exit);
            rest[part] = (byte) (mates[ring[hop]] ^ exit);
            mayCouple[part] = mutable[part];
            mutable[part] = false;
            mayEncode[part] = false;
        }
    }

    private byte restingState(Floorplan floorplan, int part) {
        int port = floorplan.lattice().portAt(Slot.in(part, 0));
        if (port >= 0) {
            return floorplan.isReserved(port) && !pipeline.sinks().contains(port) ? WALL : EXIT;
        }
        if (!floorplan.splits(part)) {
            return (byte) floorplan.turn(part);
        }
        if (floorplan.carriesLight(part) || floorplan.role(part) == Role.DEAD) {
            return WALL;
        }
        if (floorplan.role(part) == Role.ENCODER) {
            return pipeline.features() > 0 ? CROSS : WALL;
        }
        return pipeline.mixes() ? MIX : WALL;
    }

    private static double[] amplitudes(Fabric fabric, double cellLossDb) {
        double mean = fabric.lattice.meanCellLossDb();
        return fabric.parts()
                .mapToDouble(part -> mean > 0 ? fabric.lattice.guide(part).lossDb() / mean : 1)
                .map(share -> Math.rint(1e6 * share) / 1e6)
                .map(share -> StrictMath.pow(10, -cellLossDb * share / 20))
                .toArray();
    }

    boolean isPinnedEncoder(int part) {
        return mayEncode[part] && !mutable[part];
    }

    static boolean passes(byte state) {
        return state <= CROSS;
    }

    private Object[] contents() {
        return new Object[] {pipeline, mates, rest, mutable, mayEncode, outlets, maySupply, amplitudes};
    }

    /** Equal problems give the same search. */
    @Override
    public boolean equals(Object other) {
        return other instanceof PipelineProblem problem && Arrays.deepEquals(contents(), problem.contents());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(contents());
    }
}
