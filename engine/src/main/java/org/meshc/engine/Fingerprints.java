package org.meshc.engine;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.Outline;
import org.meshc.compiler.StudyPoint;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.value.ListValue;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.io.ContentHash;

/** Names each point of a study by all that it depends on: the program, its values, the options, the data and this build. */
final class Fingerprints {
    private final Optional<String> common;
    private final List<String> axes;
    private final Simulation simulation;
    private final Set<Path> sources;
    private final Map<Path, Optional<String>> contents = new HashMap<>();

    /** The study's axes are left out, so that a point is found again in a longer or a shorter study. Only a device's state depends on its others. */
    Fingerprints(Program program, ProgramRequest request, Simulation simulation) {
        Map<String, String> texts = ProgramRequest.texts(program);
        this.common = Memo.fingerprint(
                List.of(texts, request.set(), Optional.ofNullable(request.seed()), simulation.toString()));
        this.axes = request.vary();
        this.simulation = simulation;
        this.sources = texts.keySet().stream().map(Path::of).collect(Collectors.toSet());
    }

    /** What it reads besides the program. */
    List<Path> files(Outline point) {
        return Stream.concat(point.files(), simulation.files().stream())
                .filter(file -> !sources.contains(file))
                .distinct()
                .sorted()
                .toList();
    }

    /** Empty if it reads a pipe, or a file that cannot be read. */
    synchronized Optional<String> of(Outline point) {
        List<Optional<String>> hashes = files(point).stream()
                .map(file -> contents.computeIfAbsent(file, unseen -> ContentHash.of(List.of(file))))
                .toList();
        return hashes.contains(Optional.<String>empty())
                ? Optional.empty()
                : Memo.fingerprint(List.of(
                        common,
                        point.key(),
                        exact(point.point()),
                        hashes,
                        point.point().states().isEmpty() ? List.of() : axes));
    }

    /** A point's key rounds its numbers. */
    private static List<Optional<String>> exact(StudyPoint point) {
        List<Optional<String>> values = new ArrayList<>();
        point.varied()
                .forEach(name -> ListValue.flatten(point.value(name), value -> values.add(Memo.fingerprint(value))));
        return values;
    }
}
