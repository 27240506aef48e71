package org.meshc.compiler;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.meshc.compiler.place.PlacementCode;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;

/** The points of a study that only fail to fit their chip. One diagnostic for each circuit replaces all of theirs. */
final class UnplacedPoints {
    private final List<Job> jobs;
    private final List<Attempt> attempts;
    /** The points of each circuit. */
    private final Map<String, List<Attempt>> byName;

    UnplacedPoints(List<Job> jobs, List<Attempt> attempts) {
        this.jobs = jobs;
        this.attempts = attempts;
        this.byName = attempts.stream().collect(Collectors.groupingBy(Attempt::name));
    }

    private List<Attempt> study(int index) {
        return byName.getOrDefault(attempts.get(index).name(), List.of());
    }

    boolean isSkipped(int index) {
        if (attempts.get(index).misfit().isEmpty()) {
            return false;
        }
        List<Attempt> study = study(index);
        // A device's states are consecutive, and they fit all together or not at all.
        return !study.get(0)
                .point()
                .device()
                .key("")
                .equals(study.get(study.size() - 1).point().device().key(""));
    }

    /** For each circuit, counts its points and gives the first one's reason: a warning, or an error if no point fits. */
    void report(Log log) {
        Set<String> reported = new HashSet<>();
        for (int index = 0; index < jobs.size(); index++) {
            if (isSkipped(index) && reported.add(attempts.get(index).name())) {
                List<Attempt> study = study(index);
                Diagnostic first =
                        jobs.get(index).attribute(attempts.get(index).misfit().orElseThrow(), true);
                long count =
                        study.stream().filter(each -> each.misfit().isPresent()).count();
                boolean anyFits =
                        study.stream().anyMatch(each -> each.compiled().isPresent());
                String message = count + " of the " + study.size() + " points "
                        + (count == 1 ? "cannot be placed: " : "cannot be placed; the first: ") + first.message();
                Code code = anyFits ? PlacementCode.POINTS_DO_NOT_FIT : first.code();
                log.report(new Diagnostic(code, message, first.location(), first.help(), first.notes()));
            }
        }
    }
}
