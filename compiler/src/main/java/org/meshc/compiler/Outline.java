package org.meshc.compiler;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.train.Training;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.lab.frames.Manifest;

/**
 * What is known of a point before anything is placed or fitted.
 *
 * @param key as {@link Attempt#key}
 * @param inputs as {@link Compilation#inputs}
 */
public record Outline(List<String> key, StudyPoint point, Optional<Training> training, Set<Path> inputs) {
    public static Outline of(Compilation compilation) {
        return new Outline(compilation.key(), compilation.point(), compilation.training(), compilation.inputs());
    }

    /** One for each point that {@link Compiler#attempt} would give. They are only fit for use if the log has no errors. */
    public static List<Outline> all(Program program, Request request, Log log) {
        return Job.all(program, request, log).stream()
                .filter(Job::isAsked)
                .map(job -> of(job, program, log))
                .toList();
    }

    static Outline of(Job job, Program program, Log log) {
        Elaborator elaborator = new Elaborator(program, job.point().overrides(), log);
        elaborator.setup(job.setup());
        Optional<Training> training = job.experiment().flatMap(elaborator::training);
        return new Outline(job.key(), job.point(), training, elaborator.inputs());
    }

    /** The files that it may read, and the folders that hold its data. Any other string, such as {@code "."}, names no folder. */
    public Stream<Path> files() {
        List<Path> files = new ArrayList<>(inputs);
        files.removeIf(Files::isDirectory);
        training.map(Training::settings).ifPresent(settings -> {
            files.addAll(settings.get(TrainSettings.DATA).files());
            settings.find(TrainSettings.TEST).ifPresent(test -> files.addAll(test.files()));
            settings.find(TrainSettings.READINGS).ifPresent(readings -> {
                files.addAll(readings.files());
                files.add(readings.manifest().orElse(readings.files().get(0).resolveSibling(Manifest.FILE)));
            });
        });
        return files.stream().filter(Files::exists);
    }
}
