package org.meshc.compiler.builtin;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Mirror;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.sparams.Convention;
import org.meshc.runtime.circuit.sparams.PartFile;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/** The parts that reflect. */
public final class MultiportBuiltins {
    private static final Parameter<Formula<Unknown>> REFLECTANCE =
            Parameter.required("reflectance", Types.COUPLING, "fraction of the power reflected");
    private static final Parameter<Formula<Unknown>> REFLECTION = Parameter.required(
            "reflection",
            Types.varying(Types.NUMBER.where(value -> Math.abs(value) <= 1, "from -1 to 1")),
            "(n1 - n2) / (n1 + n2), for the field incident from `in`");

    private static final Parameter<Path> FILE =
            Parameter.required("file", Types.PATH, "from Touchstone, Lumerical INTERCONNECT or gdsfactory");
    private static final Parameter<List<Integer>> IN =
            Parameter.optional("in", Types.atLeast(0).oneOrMany(), "input ports when used in a chain");
    private static final Parameter<List<Integer>> OUT =
            Parameter.optional("out", Types.atLeast(0).oneOrMany(), "output ports when used in a chain");
    private static final Type<String> LABEL_OR_NUMBER = new Type<>(
            "a mode's label or number",
            (value, span) -> value instanceof Text label ? label.value() : "" + Types.INTEGER.convert(value, span));
    private static final Parameter<String> MODE =
            Parameter.optional("mode", LABEL_OR_NUMBER, "the file's first by default");
    private static final Parameter<Convention> CONVENTION = Parameter.optional(
            "convention",
            Types.instance(Convention.class, "optics or radio"),
            "sign convention of the phases; by default inferred from the file's format or phases");

    public static final Builtin SPARAMS = Builtin.declare(
                    "sparams",
                    "A part from an S-parameter file, with the terminals port[0], port[1] and so on, in the file's order.")
            .as(List.of(FILE, IN, OUT, MODE, CONVENTION), MultiportBuiltins::sampled);

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("mirror", "A lossless partial mirror, the same from both sides.")
                    .as(
                            List.of(REFLECTANCE),
                            call -> mirror(
                                    "mirror",
                                    call.varying(REFLECTANCE).orElseThrow().apply(Operation.SQRT),
                                    false)),
            Builtin.declare(
                            "index_step",
                            "A refractive index step, which reflects with opposite signs from its two sides.")
                    .as(
                            List.of(REFLECTION),
                            call -> mirror(
                                    "index step", call.varying(REFLECTION).orElseThrow(), true)),
            SPARAMS,
            convention(Convention.OPTICS, "exp(+iωτ), used by meshc, SAX and most optical solvers"),
            convention(Convention.RADIO, "exp(−iωτ), used by the Touchstone standard"));

    private MultiportBuiltins() {}

    private static Builtin convention(Convention convention, String delay) {
        return Builtin.constant(
                convention.key(),
                "The `convention` that writes a delay as " + delay + ".",
                new Opaque("a sign convention", convention.key(), convention));
    }

    private static Value mirror(String noun, Formula<Unknown> reflection, boolean isStep) {
        return Blueprint.OfPart.of(noun, new Mirror(0, isStep))
                .with(on -> Map.of(PartModel.Parameter.REFLECTION, reflection), Optional.empty());
    }

    private static Value sampled(Arguments call) {
        SampledPart part =
                InputCode.read(call, FILE, file -> PartFile.read(file, call.find(MODE), call.find(CONVENTION)));
        Map<String, List<Integer>> buses = new HashMap<>(
                Map.of("port", IntStream.range(0, part.terminals()).boxed().toList()));
        Set<Integer> taken = new HashSet<>();
        for (Parameter<List<Integer>> end : List.of(IN, OUT)) {
            for (int port : call.find(end).orElse(List.of())) {
                if (port >= part.terminals() || !taken.add(port)) {
                    String message = port >= part.terminals()
                            ? "this part has no port " + port
                            : "port " + port + " is listed twice";
                    String help = "it has " + part.terminals() + ", numbered from 0";
                    throw new CompileError(LanguageCode.BAD_INDEX, call.spanOf(end), message, help);
                }
            }
            call.find(end).ifPresent(ports -> buses.put(end.name(), ports));
        }
        return Blueprint.OfPart.of("part from a file", part).withBuses(Map.copyOf(buses));
    }
}
