package org.meshc.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Subject;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Trains a program's masks twice in a new JVM, and prints the seconds of each descent and the test accuracy as JSON. Like the peer, it trains no baselines. */
public final class MaskRace {
    private MaskRace() {}

    /** An optimiser that notes the seconds that another takes. */
    private record Timed(Optimizer inner, List<Double> seconds) implements Optimizer {
        @Override
        public long steps() {
            return inner.steps();
        }

        @Override
        public boolean poolsValidation() {
            return inner.poolsValidation();
        }

        @Override
        public Search improve(Problem problem, Learner learner, Progress.Task progress) {
            long start = System.nanoTime();
            Search search = inner.improve(problem, learner, progress);
            seconds.add((System.nanoTime() - start) / 1e9);
            return search;
        }
    }

    /** Takes the threads, the program, and then {@code name=value} for its params. */
    public static void main(String[] arguments) {
        Request request = new Request(
                Stream.of(arguments).skip(2).toList(), List.of(), OptionalLong.empty(), true, TableChoice.OWN);
        Compilation first =
                Compiler.compile(Path.of(arguments[1]), request, new Log()).get(0);
        Experiment whole = first.training().orElseThrow().experiment(first.setup(), first.seed());
        Timed timed = new Timed(whole.optimizer().orElseThrow(), new ArrayList<>());
        Experiment alone = new Experiment(
                whole.plan(), whole.optics(), whole.measurement(), whole.learner(), Optional.of(timed), List.of(), 2);
        Results results = Parallel.limitedTo(Integer.parseInt(arguments[0]), () -> alone.run(Workspace.quiet()));
        System.out.println("{\"seconds\": " + timed.seconds + ", \"accuracy\": "
                + results.spread(Subject.TEST, Metric.ACCURACY).mean() + "}");
    }
}
