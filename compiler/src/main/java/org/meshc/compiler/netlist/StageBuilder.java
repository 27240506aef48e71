package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.UnitaryMatrix;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.unitary.MixerMesh;
import org.meshc.compiler.place.unitary.RectangularMesh;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Decibels;

/** Builds one stage of a purpose-built circuit from as many cells as it needs. */
final class StageBuilder {
    /** The terminals behind a stage's two buses. */
    record Ends(List<Terminal> inputs, List<Terminal> outputs) {
        /** Of parts side by side, which light enters at side 0 and leaves at this one. */
        static Ends across(List<Integer> parts, int side) {
            return new Ends(
                    parts.stream().map(part -> Terminal.in(part, 0)).toList(),
                    parts.stream().map(part -> Terminal.out(part, side)).toList());
        }
    }

    /** A splitter tree, and the part of its input that reaches each of its outputs, over that output's share. */
    private record Tree(@Nullable Terminal input, List<Terminal> outputs, double share) {}

    private final Netlist netlist;
    private final Netlist.Node<Stage> node;
    private int made;

    StageBuilder(Netlist netlist, Netlist.Node<Stage> node) {
        this.netlist = netlist;
        this.node = node;
    }

    Ends build() {
        Stage stage = node.what();
        if (stage instanceof Stage.Splitter splitter) {
            netlist.hardware.reserve(splitter.outputs(), node.span());
            Tree tree = tree(splitter.shares());
            return new Ends(List.of(Objects.requireNonNull(tree.input())), tree.outputs());
        }
        if (stage instanceof Stage.Delays delays) {
            return delayLines(delays);
        }
        if (stage instanceof Stage.Linear linear) {
            netlist.hardware.reserve(4.0 * linear.inputs() * linear.outputs(), node.span());
            return crossbar(MixerMesh.crossbar(UnitaryMatrix.dense(linear.rows())));
        }
        if (stage instanceof Stage.Encoder encoder) {
            return encoders(encoder);
        }
        if (stage instanceof Stage.RandomRegion region) {
            return randomRegion(region, node.inputs().size());
        }
        UnitaryMatrix unitary = UnitaryMatrix.of((Stage.Unitary) stage, node.span());
        Ends ends = clements(unitary.nearest());
        netlist.unitaries.add(unitary.between(ends.inputs(), ends.outputs(), wavelength()));
        return ends;
    }

    /** Halves the outputs again and again. Each coupling allows for the loss further on, so the outputs have their shares. */
    private Tree tree(List<Double> shares) {
        int outputs = shares.size();
        if (outputs == 1) {
            return new Tree(null, List.of(), 1 / shares.get(0));
        }
        int cell = add(netlist.options.cellModel(), cellGuide());
        List<Tree> halves = List.of(tree(shares.subList(0, outputs / 2)), tree(shares.subList(outputs / 2, outputs)));
        List<Terminal> leaves = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            Terminal input = halves.get(side).input();
            if (input == null) {
                leaves.add(Terminal.out(cell, side));
            } else {
                link(Terminal.out(cell, side), input);
                leaves.addAll(halves.get(side).outputs());
            }
        }
        double coupling =
                halves.get(0).share() / (halves.get(0).share() + halves.get(1).share());
        netlist.pin(cell, CellState.of(Role.SPLITTER, Phases.tunable(coupling, 0)), node.span());
        double share = Decibels.toRatio(-cellGuide().lossDb())
                * coupling
                * halves.get(1).share();
        return new Tree(Terminal.in(cell, 0), leaves, Math.max(share, Double.MIN_NORMAL));
    }

    /** Waveguides of the chip's index, with no loss. */
    private Ends delayLines(Stage.Delays delays) {
        Index index = cellGuide().index();
        double groupIndex = index.groupIndex(wavelength());
        Stream<Guide> guides =
                delays.delays().stream().map(delay -> new Guide(0, delay * Guide.SPEED_OF_LIGHT / groupIndex, index));
        return Ends.across(guides.map(guide -> add(new Waveguide(), guide)).toList(), 0);
    }

    /** Each arm crosses its cell. The bar path ends in the open, so the unused light leaves the circuit. */
    private Ends encoders(Stage.Encoder encoder) {
        List<Integer> cells = new ArrayList<>();
        encoder.arms().forEach(arm -> cells.add(cell(CellState.encoder(arm))));
        IntStream.range(0, encoder.references()).forEach(arm -> cells.add(cell(CellState.REFERENCE)));
        return Ends.across(cells, 1);
    }

    /**
     * A rectangular mesh, with the buses spread evenly over its open rows. A feed-forward one is as deep as it is wide,
     * so that every row reaches every other. A resonant one has a loop row beside each open one, whose output returns to
     * the next loop row's input. Light then reaches every row by going round, and a third of the depth will do.
     */
    private Ends randomRegion(Stage.RandomRegion region, int inputs) {
        int open = Math.max(2, Math.max(inputs, region.outputs()));
        int rows = region.resonant() ? open + (open + 1) / 2 : open;
        int depth = region.resonant() ? Math.max(rows > 3 ? 2 : 3, (open + 2) / 3) : open;
        netlist.hardware.reserve(depth * (rows - 1.0) / 2, node.span());
        Rails rails = new Rails(rows);
        for (int column = 0; column < depth; column++) {
            for (int top = column % 2; top + 1 < rows; top += 2) {
                int cell = cell(CellState.FREE);
                rails.append(top, cell, 0);
                rails.append(top + 1, cell, 1);
            }
        }
        IntPredicate isLoop = row -> region.resonant() && row % 3 == 1;
        int[] loops = IntStream.range(0, rows).filter(isLoop).toArray();
        for (int loop = 0; loop < loops.length; loop++) {
            link(rails.tails[loops[loop]], rails.heads[loops[(loop + 1) % loops.length]]);
        }
        int[] others = IntStream.range(0, rows).filter(isLoop.negate()).toArray();
        return rails.ends(spread(others, inputs), spread(others, region.outputs()));
    }

    private static List<Integer> spread(int[] rows, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> rows[(int) ((index + 0.5) * rows.length / count)])
                .toList();
    }

    /** A crossbar of ideal couplers and shifters, whose paths all have no length. */
    private Ends crossbar(MixerMesh mesh) {
        Rails rails = new Rails(mesh.rails());
        // The phase that each rail is still to be given.
        double[] owed = new double[mesh.rails()];
        for (MixerMesh.Step step : mesh.steps()) {
            if (!step.mixes()) {
                owed[step.lower()] += step.angle();
                continue;
            }
            // A real mixer is a coupler with a quarter turn less before and after it on its lower rail.
            rails.append(step.lower(), shifter(owed[step.lower()] - Math.PI / 2, Guide.IDEAL), 0);
            int coupler = add(Coupler.flat(Math.pow(Math.cos(step.angle()), 2)), Guide.IDEAL);
            rails.append(step.upper(), coupler, 0);
            rails.append(step.lower(), coupler, 1);
            owed[step.lower()] = -Math.PI / 2;
        }
        mesh.outputs().forEach(rail -> rails.append(rail, shifter(owed[rail], Guide.IDEAL), 0));
        return rails.ends(mesh.inputs(), mesh.outputs());
    }

    /** A Clements mesh of its own, copied in without its ports. */
    private Ends clements(ZMatrixRMaj unitary) {
        Floorplan mesh = RectangularMesh.of(unitary, cellGuide(), wavelength());
        Wiring wiring = mesh.chip().wiring();
        Settings settings = mesh.settings();
        int[] copies = new int[wiring.tunableParts()];
        for (int part = 0; part < copies.length; part++) {
            copies[part] = part < wiring.cells()
                    ? cell(CellState.of(Role.UNITARY, settings.phases(part)))
                    : shifter(settings.theta1()[part], wiring.part(part).guide());
        }
        IntFunction<Terminal> copy = id -> wiring.terminal(id).on(copies[wiring.partOf(id)]);
        for (int id = 0; id < wiring.terminals(); id++) {
            if (wiring.mate(id) > id && wiring.portAt(wiring.mate(id)) < 0) {
                link(copy.apply(id), copy.apply(wiring.mate(id)));
            }
        }
        IntStream ports = IntStream.range(0, wiring.ports());
        List<Terminal> ends = ports.mapToObj(port -> copy.apply(SignalFlow.arrivingAt(wiring, port)))
                .toList();
        return new Ends(ends.subList(0, unitary.numCols), ends.subList(unitary.numCols, ends.size()));
    }

    /** Parallel chains of parts, each known by its first and its last terminal. */
    private final class Rails {
        final Terminal[] heads;
        final Terminal[] tails;

        Rails(int count) {
            heads = new Terminal[count];
            tails = new Terminal[count];
        }

        void append(int rail, int part, int side) {
            if (heads[rail] == null) {
                heads[rail] = Terminal.in(part, side);
            } else {
                link(tails[rail], Terminal.in(part, side));
            }
            tails[rail] = Terminal.out(part, side);
        }

        Ends ends(List<Integer> inputs, List<Integer> outputs) {
            return new Ends(
                    inputs.stream().map(rail -> heads[rail]).toList(),
                    outputs.stream().map(rail -> tails[rail]).toList());
        }
    }

    private Guide cellGuide() {
        return netlist.options.cell();
    }

    /** The first laser's first wavelength, or else 1550 nm. */
    private double wavelength() {
        return netlist.lasers.isEmpty()
                ? Guide.REFERENCE_WAVELENGTH
                : netlist.lasers.get(0).what().lines().get(0).wavelength();
    }

    private int cell(CellState state) {
        int cell = add(netlist.options.cellModel(), cellGuide());
        netlist.pin(cell, state, node.span());
        return cell;
    }

    private int shifter(double phase, Guide guide) {
        int shifter = add(new Shifter(), guide);
        netlist.pin(shifter, CellState.ofShifter(phase), node.span());
        return shifter;
    }

    private void link(Terminal one, Terminal other) {
        netlist.hardware.wiring.link(one, other);
    }

    private int add(PartModel model, Guide guide) {
        return netlist.hardware.add(new Part(node.name() + "[" + made++ + "]", guide, model), node.span());
    }
}
