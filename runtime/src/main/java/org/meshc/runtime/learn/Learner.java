package org.meshc.runtime.learn;

import java.util.List;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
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
        List<Readout> members = optics.members() > 1
                ? OutputLayer.fitMembers(optics.members(), readings, rows, targets, penalty())
                : List.of();
        List<Readout> stacked = ensemble == Ensemble.STACK ? members : List.of();
        OutputLayer head = new OutputLayer(
                stacked,
                readout.fit(OutputLayer.above(stacked, readings), rows, targets, progress),
                readout.givesPosteriors(targets));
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

    /** What the last readout would learn from: the readings themselves, or the outputs of the members of a stack. */
    public Readings belowLastReadout(int members, Readings readings, int[] rows, Targets targets) {
        return members > 1 && ensemble == Ensemble.STACK
                ? OutputLayer.above(OutputLayer.fitMembers(members, readings, rows, targets, penalty()), readings)
                : readings;
    }
}
