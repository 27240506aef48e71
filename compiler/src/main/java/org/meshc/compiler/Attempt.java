package org.meshc.compiler;

import java.util.List;
import java.util.Optional;
import org.meshc.compiler.place.PlacementCode;
import org.meshc.grammar.source.Diagnostic;

/** What came of compiling one circuit or bench at one point of a study. */
public sealed interface Attempt permits Compilation, Attempt.Failure {
    /** A point that could not be elaborated or placed, with all that was found at it. */
    record Failure(String name, StudyPoint point, List<Diagnostic> diagnostics) implements Attempt {
        @Override
        public Optional<Compilation> compiled() {
            return Optional.empty();
        }

        @Override
        public Optional<Diagnostic> misfit() {
            List<Diagnostic> errors =
                    diagnostics.stream().filter(Diagnostic::isError).toList();
            return errors.stream().allMatch(error -> error.code() instanceof PlacementCode code && code.isMisfit())
                    ? errors.stream().findFirst()
                    : Optional.empty();
        }
    }

    /** That of the circuit or bench, with a number after it for its second and later experiments. */
    String name();

    StudyPoint point();

    Optional<Compilation> compiled();

    /** Tells it from the rest of its study, in any process. */
    default List<String> key() {
        return point().key(name());
    }

    /** The refusal, if the program is sound here and the chip only has no room for it. */
    default Optional<Diagnostic> misfit() {
        return Optional.empty();
    }
}
