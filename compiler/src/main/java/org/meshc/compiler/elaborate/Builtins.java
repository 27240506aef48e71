package org.meshc.compiler.elaborate;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.meshc.compiler.bench.BenchBuiltins;
import org.meshc.compiler.builtin.CellStateBuiltins;
import org.meshc.compiler.builtin.ListBuiltins;
import org.meshc.compiler.builtin.MathBuiltins;
import org.meshc.compiler.builtin.ModulatorBuiltins;
import org.meshc.compiler.builtin.MultiportBuiltins;
import org.meshc.compiler.builtin.PartBuiltins;
import org.meshc.compiler.builtin.StageBuiltins;
import org.meshc.compiler.figure.FigureBuiltins;
import org.meshc.compiler.lab.ImperfectBuiltin;
import org.meshc.compiler.lab.MeasuredBuiltin;
import org.meshc.compiler.train.TrainBuiltins;
import org.meshc.compiler.value.Builtin;

/** Every built-in, in the sections of the reference. */
public final class Builtins {
    /** Built-ins of one topic. */
    public record Section(String title, List<Builtin> builtins) {}

    public static final List<Section> SECTIONS = List.of(
            new Section("Parts and instruments", PartBuiltins.ALL),
            new Section("Mirrors and parts from files", MultiportBuiltins.ALL),
            new Section("Modulators", ModulatorBuiltins.ALL),
            new Section("Stages", StageBuiltins.ALL),
            new Section("Cell states", CellStateBuiltins.ALL),
            new Section("Bands and figures", FigureBuiltins.ALL),
            new Section("Benches", BenchBuiltins.ALL),
            new Section("Training", TrainBuiltins.ALL),
            new Section("The lab", List.of(ImperfectBuiltin.IMPERFECT, MeasuredBuiltin.MEASURED)),
            new Section("Numbers", MathBuiltins.ALL),
            new Section("Lists", ListBuiltins.ALL));

    public static final Map<String, Builtin> BY_NAME = SECTIONS.stream()
            .flatMap(section -> section.builtins().stream())
            .collect(Collectors.toUnmodifiableMap(Builtin::name, builtin -> builtin));

    private Builtins() {}
}
