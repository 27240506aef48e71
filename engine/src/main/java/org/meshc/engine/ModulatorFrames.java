package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.run.Execution;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFolder;
import org.meshc.runtime.lab.export.Panel;
import org.meshc.runtime.lab.export.Polarity;
import org.meshc.runtime.lab.frames.FrameFolder;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.task.Progress;

/** Exports a bench as grey pictures: a frame for each row on each modulator, and one for each mask. Masks are painted for the first modulator's panel. */
final class ModulatorFrames {
    private final BenchState state;
    private final List<Display> displays;
    private final List<Panel> panels;
    private final Execution execution;
    private final Path folder;

    /** Describes the panels in the JSON and on the terminal. */
    ModulatorFrames(
            BenchState state,
            Optional<ExportRequest.Panel> request,
            Execution execution,
            Path folder,
            ObjectNode json) {
        this.state = state;
        this.execution = execution;
        this.folder = folder;
        displays = state.displays();
        List<Modulator> modulators = displays.stream().map(Display::modulator).toList();
        if (modulators.stream().anyMatch(each -> each.setsMagnitudes() && each.embedding() > 0)) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "a frame of magnitudes cannot show the phases of an embedding; write `embedding = false`, and for random phases add mask(…, random)");
        }
        NavigableMap<Integer, PhaseMask> masks = PhaseMask.among(state.bench().chain());
        boolean phases = !masks.isEmpty() || !modulators.stream().allMatch(Modulator::setsMagnitudes);
        // There is no default polarity, since the wrong one conjugates the field and a trained model then answers by
        // chance.
        if (phases && request.isEmpty()) {
            throw new UsageException("specify what a higher grey level gives on your modulator, with --polarity "
                    + Polarity.NAMES + ". On most it is less delay; docs/lab.md says how to check");
        }
        int finest = Stream.concat(
                        modulators.stream().map(Modulator::bits),
                        masks.values().stream().map(PhaseMask::bits))
                .mapToInt(each -> each.orElse(0))
                .reduce(Byte.SIZE, Math::max);
        int bits = UsageException.within(
                "panel-bits",
                Byte.SIZE,
                Modulator.MAX_BITS,
                request.map(asked -> asked.bits().orElse(finest)).orElse(finest));
        int twoPi = UsageException.within(
                "two-pi",
                2,
                1 << bits,
                request.map(asked -> asked.twoPi().orElse(1 << bits)).orElse(1 << bits));
        Polarity polarity = request.map(ExportRequest.Panel::polarity).orElse(Polarity.LESS_DELAY);
        panels = modulators.stream()
                .map(each -> new Panel(each, polarity, bits, twoPi, request.flatMap(ExportRequest.Panel::correction)))
                .toList();
        json.put("panel_bits", bits);
        String layout = "each mode is " + describe(area(0), json);
        if (phases) {
            json.put("polarity", polarity.word()).put("two_pi", twoPi);
            layout += "; " + twoPi + " levels of " + bits + " bits span 2π, and a higher one is "
                    + polarity.word().replace('-', ' ');
        }
        execution.say(layout);
        masks.values().forEach(mask -> {
            ArrayNode list = json.withArrayProperty("masks");
            execution.say("each sample of mask " + list.size() + " is "
                    + describe(panels.get(0).area(mask.rows(), mask.columns()), list.addObject()));
        });
    }

    private Panel.Area area(int number) {
        return panels.get(number)
                .area(
                        state.bench().modulator().rows(),
                        state.bench().modulator().columns());
    }

    private static String describe(Panel.Area area, ObjectNode json) {
        json.put("block", area.block()).put("left", area.left()).put("top", area.top());
        return area.block() + " × " + area.block() + " pixels, from column " + area.left() + " and row " + area.top();
    }

    private static FrameFolder frames(Path parent, int modulator) {
        return new FrameFolder(parent.resolve(FrameFolder.NAME + (modulator == 0 ? "" : "_" + modulator)), ".png");
    }

    /** Claims and writes the pictures for these rows, and gives their names. */
    List<String> write(Features rows) {
        OutputFolder output = execution.output();
        Path staged = output.staged(folder);
        int count = Manifest.frames(rows.rows(), 1);
        List<Integer> masks = List.copyOf(PhaseMask.among(state.bench().chain()).keySet());
        List<String> files = new ArrayList<>(IntStream.range(0, masks.size())
                .mapToObj(number -> "mask_" + number + ".png")
                .toList());
        files.forEach(name -> output.expect(folder.resolve(name)));
        IntStream.range(0, displays.size())
                .forEach(number -> frames(folder, number).expect(count, output));
        PhaseMask.among(state.bench().chain())
                .forEach((index, mask) -> panels.get(0)
                        .write(
                                state.phases(index),
                                panels.get(0).area(mask.rows(), mask.columns()),
                                staged.resolve(files.get(masks.indexOf(index)))));
        try (Progress.Task bar = execution.observer().progress().start("frames", (long) count * displays.size())) {
            IntStream.range(0, displays.size())
                    .forEach(number -> files.add(frames(staged, number).write(count, (file, frame) -> {
                        double[] settings = displays.get(number).settings(rows.row(frame));
                        if (displays.get(number).modulator().setsMagnitudes()) {
                            panels.get(number).writeMagnitudes(settings, area(number), file);
                        } else {
                            panels.get(number).write(settings, area(number), file);
                        }
                        bar.advance(1);
                    })));
        }
        return files;
    }
}
