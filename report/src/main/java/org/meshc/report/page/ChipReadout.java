package org.meshc.report.page;

import java.util.List;
import java.util.function.Function;
import org.meshc.engine.result.ImperfectChips;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.lab.imperfect.MonteCarlo;
import org.meshc.runtime.learn.Spread;

/** A way to train the readout for an imperfect chip, as the page names it. */
record ChipReadout(String label, String meaning, Ink ink, Function<MonteCarlo, Spread> scores) {
    static final List<ChipReadout> ALL = List.of(
            new ChipReadout(
                    "ideal readout",
                    "the readout that was trained on the ideal optics",
                    Ink.ROSE,
                    MonteCarlo::transferred),
            new ChipReadout(
                    "across chips", "one readout trained across other copies", Ink.GREEN, MonteCarlo::acrossChips),
            new ChipReadout("retrained", "a readout trained on each copy", Ink.BLUE, MonteCarlo::retrained));

    static final String ALL_MEANINGS =
            "with " + ALL.get(0).meaning + ", with " + ALL.get(1).meaning + ", and with " + ALL.get(2).meaning;

    Spread of(ImperfectChips chips) {
        return scores.apply(chips.scores());
    }
}
