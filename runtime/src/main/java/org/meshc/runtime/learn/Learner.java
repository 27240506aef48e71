package org.meshc.runtime.learn;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.task.Progress;

/** How readouts are fitted to readings. */
public record Learner(Regression readout, Ensemble ensemble) {

    /**
     * A model of one problem, with what it has read.
     *
     * @param members a readout for each wavelength alone, where there are several
     */
    public record Fit(Model model, Readings readings, List<Readout> members) {}

    public Penalty penalty() {
        return readout.penalty();
    }

    /** Fits the readout on any rows of any readings, along which the targets count. */
    public Fit fit(Optics optics, Problem problem, Readings readings, int[] rows, Targets targets, Progress progress) {
        List<Readout> members = members(optics.members(), readings, rows, targets);
        OutputLayer head = head(members, readings, rows, targets, progress);
        Labels labels = problem.labels();
        Model model = new Model(
                problem.preparation(),
                optics,
                problem.noise().seed(),
                head,
                labels.classes(),
                problem.data().label(),
                labels.targets());
        return new Fit(model, readings, members);
    }

    /** A readout for each of this many equal runs of the channels, or none if there is one run. */
    public List<Readout> members(int count, Readings readings, int[] rows, Targets targets) {
        return IntStream.range(0, count > 1 ? count : 0)
                .mapToObj(member ->
                        Ridge.fit(OutputLayer.run(readings, member, count), rows, targets, penalty(), Progress.SILENT))
                .toList();
    }

    /** The last readout, on the members' outputs if they are stacked, and else on the readings. */
    public OutputLayer head(List<Readout> members, Readings readings, int[] rows, Targets targets, Progress progress) {
        List<Readout> stacked = ensemble == Ensemble.STACK ? members : List.of();
        return new OutputLayer(
                stacked,
                readout.fit(OutputLayer.above(stacked, readings), rows, targets, progress),
                readout.givesPosteriors(targets));
    }

    /** What the last readout would learn from: the readings themselves, or the outputs of the members of a stack. */
    public Readings belowLastReadout(int count, Readings readings, int[] rows, Targets targets) {
        return OutputLayer.above(members(ensemble == Ensemble.STACK ? count : 1, readings, rows, targets), readings);
    }
}
