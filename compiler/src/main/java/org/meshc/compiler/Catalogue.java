package org.meshc.compiler;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.bench.BenchCode;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.lab.LabCode;
import org.meshc.compiler.place.PlacementCode;
import org.meshc.compiler.train.TrainCode;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.grammar.parse.SyntaxCode;
import org.meshc.grammar.source.Code;

/** Every diagnostic code. */
public final class Catalogue {
    public static final List<Code> CODES = Stream.<Code[]>of(
                    SyntaxCode.values(),
                    LanguageCode.values(),
                    CircuitCode.values(),
                    PlacementCode.values(),
                    FitCode.values(),
                    BenchCode.values(),
                    TrainCode.values(),
                    LabCode.values(),
                    InputCode.values())
            .flatMap(Arrays::stream)
            .toList();

    private Catalogue() {}

    public static Optional<Code> find(String id) {
        return CODES.stream().filter(code -> code.id().equals(id)).findFirst();
    }
}
