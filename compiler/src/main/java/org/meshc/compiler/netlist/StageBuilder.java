package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.UnitaryMatrix;
import org.meshc.compiler.place.unitary.MixerMesh;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.math.Decibels;

/** Builds one stage of a purpose-built circuit from as many cells as it needs. */
final class StageBuilder {
    /** The terminals behind a stage's two buses. */
    record Ends(List<Terminal> inputs, List<Terminal> outputs) {}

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
            return LinearStage.build(this, MixerMesh.crossbar(UnitaryMatrix.dense(linear.rows())));
        }
        if (stage instanceof Stage.Encoder encoder) {
            return encoders(encoder);
        }
        if (stage instanceof Stage.RandomRegion region) {
            return randomRegion(region, node.inputs().size());
        }
        UnitaryMatrix unitary = UnitaryMatrix.of((Stage.Unitary) stage, node.span());
        Ends ends = UnitaryStage.build(this, unitary.nearest());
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
        netlist.pin(cell, new CellState(Role.SPLITTER, Phases.tunable(coupling, 0)), node.span());
        double share = Decibels.toRatio(-cellGuide().lossDb())
                * coupling
                * halves.get(1).share();
        return new Tree(Terminal.in(cell, 0), leaves, Math.max(share, Double.MIN_NORMAL));
    }

    /** Waveguides of the chip's index, with no loss. */
    private Ends delayLines(Stage.Delays delays) {
        Index index = cellGuide().index();
        List<Integer> lines = delays.delays().stream()
                .map(delay -> add(
                        new Waveguide(),
                        new Guide(0, delay * Guide.SPEED_OF_LIGHT / index.groupIndex(wavelength()), index)))
                .toList();
        return new Ends(
                lines.stream().map(line -> Terminal.in(line, 0)).toList(),
                lines.stream().map(line -> Terminal.out(line, 0)).toList());
    }

    /** Each arm crosses its cell. The bar path ends in the open, so the unused light leaves the circuit. */
    private Ends encoders(Stage.Encoder encoder) {
        List<Integer> cells = IntStream.range(0, encoder.inputs())
                .mapToObj(arm -> cell(
                        arm < encoder.features()
                                ? CellState.encoder(encoder.arms().get(arm))
                                : CellState.of(Role.REFERENCE)))
                .toList();
        return new Ends(
                cells.stream().map(cell -> Terminal.in(cell, 0)).toList(),
                cells.stream().map(cell -> Terminal.out(cell, 1)).toList());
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
        Terminal[] first = new Terminal[rows];
        Terminal[] last = new Terminal[rows];
        for (int column = 0; column < depth; column++) {
            for (int top = column % 2; top + 1 < rows; top += 2) {
                int cell = cell(CellState.of(Role.FREE));
                for (int side = 0; side < 2; side++) {
                    if (last[top + side] == null) {
                        first[top + side] = Terminal.in(cell, side);
                    } else {
                        link(last[top + side], Terminal.in(cell, side));
                    }
                    last[top + side] = Terminal.out(cell, side);
                }
            }
        }
        Map<Boolean, List<Integer>> looped = IntStream.range(0, rows)
                .boxed()
                .collect(Collectors.partitioningBy(row -> region.resonant() && row % 3 == 1));
        List<Integer> loops = looped.getOrDefault(true, List.of());
        for (int loop = 0; loop < loops.size(); loop++) {
            link(last[loops.get(loop)], first[loops.get((loop + 1) % loops.size())]);
        }
        List<Integer> others = looped.getOrDefault(false, List.of());
        return new Ends(spread(first, others, inputs), spread(last, others, region.outputs()));
    }

    private static List<Terminal> spread(Terminal[] rows, List<Integer> open, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> rows[open.get((int) ((index + 0.5) * open.size() / count))])
                .toList();
    }

    Guide cellGuide() {
        return netlist.options.cell();
    }

    /** The first laser's first wavelength, or else 1550 nm. */
    double wavelength() {
        return netlist.lasers.isEmpty()
                ? Guide.REFERENCE_WAVELENGTH
                : netlist.lasers.get(0).what().get(0).wavelength();
    }

    int cell(CellState state) {
        int cell = add(netlist.options.cellModel(), cellGuide());
        netlist.pin(cell, state, node.span());
        return cell;
    }

    int shifter(double phase, Guide guide) {
        int shifter = add(new Shifter(), guide);
        netlist.pin(shifter, CellState.fixed(new Phases(phase, 0)), node.span());
        return shifter;
    }

    void link(Terminal one, Terminal other) {
        netlist.hardware.link(one, other);
    }

    int add(PartModel model, Guide guide) {
        return netlist.hardware.add(new Part(node.name() + "[" + made++ + "]", guide, model), node.span());
    }
}
