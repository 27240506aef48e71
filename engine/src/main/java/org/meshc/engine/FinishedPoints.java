package org.meshc.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Outline;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.TrainingCheckpoint;
import org.meshc.engine.study.Journal;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.cache.Store;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.modelfile.ModelFile;

/** One run's use of a {@link Journal}. Safe for several threads. */
final class FinishedPoints {
    private final Optional<Journal> journal;
    private final Function<Outline, Optional<String>> fingerprints;
    private final UnaryOperator<String> texts;
    private final Map<List<String>, Optional<String>> known = new ConcurrentHashMap<>();
    private final Set<List<String>> finished = ConcurrentHashMap.newKeySet();

    /** Each string that is kept goes through {@code texts}. */
    FinishedPoints(
            Optional<Journal> journal, Function<Outline, Optional<String>> fingerprints, UnaryOperator<String> texts) {
        this.journal = journal;
        this.fingerprints = fingerprints;
        this.texts = texts;
    }

    /** For a run that keeps nothing. */
    static FinishedPoints none() {
        return new FinishedPoints(Optional.empty(), point -> Optional.empty(), UnaryOperator.identity());
    }

    boolean keepsAny() {
        return journal.isPresent();
    }

    Store store() {
        return journal.map(Journal::store).orElse(Store.NONE);
    }

    private Optional<String> fingerprint(Compilation point) {
        return known.computeIfAbsent(point.key(), key -> fingerprints.apply(Outline.of(point)));
    }

    Memo memo(Compilation point) {
        return fingerprint(point)
                .map(name -> journal.orElseThrow().memo(name, texts))
                .orElse(Memo.NONE);
    }

    /** Puts a point's files into its staged folder, if an earlier run finished it. */
    boolean restoreFiles(PointResult point, Path staged, Supplier<List<String>> names) {
        return fingerprint(point.compilation())
                        .filter(name -> journal.orElseThrow().restore(name, staged, names))
                        .isPresent()
                && finished.add(point.compilation().key());
    }

    /** The trained point, if its files were restored. */
    Optional<PointResult> restore(PointResult point, Experiment experiment, Path staged, Workspace workspace) {
        return finished.contains(point.compilation().key())
                ? TrainingCheckpoint.restore(
                        point, experiment, staged.resolve(ModelFile.NAME), memo(point.compilation()), workspace)
                : Optional.empty();
    }

    /** Takes a point whose files are staged. Its placement is left out, since that holds paths from the output folder. */
    void keep(PointResult point, Path staged, List<String> names) {
        fingerprint(point.compilation())
                .filter(name -> finished.add(point.compilation().key()))
                .ifPresent(name -> {
                    if (point.results().isPresent()) {
                        TrainingCheckpoint.keep(point, memo(point.compilation()));
                    }
                    journal.orElseThrow()
                            .keep(
                                    name,
                                    staged,
                                    names.stream()
                                            .filter(file -> !file.equals(PointFiles.PLACEMENT))
                                            .toList());
                });
    }
}
