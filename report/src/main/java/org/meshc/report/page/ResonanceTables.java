package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.engine.result.Notation;
import org.meshc.report.text.ResonanceText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Decimals;

/** A circuit's loops, and their lines. */
final class ResonanceTables {
    private static final int MAX_LINES_PER_LOOP = 12;

    private ResonanceTables() {}

    static List<PageBlock> of(Resonances resonances, Wiring wiring) {
        List<List<String>> loops = new ArrayList<>();
        List<List<String>> lines = new ArrayList<>();
        for (Resonance resonance : resonances.all()) {
            String number = Decimals.whole(loops.size() + 1L);
            loops.add(List.of(
                    (resonances.all().size() > 1 ? number + ": " : "")
                            + RequirementCheck.describe(resonance.loop(), wiring)
                            + (resonance.loop().waves().length
                                            > resonance.loop().parts().size()
                                    ? ", and the loops coupled to it"
                                    : ""),
                    Notation.LENGTH.text(resonance.loop().length()),
                    ResonanceText.freeSpectralRange(resonance),
                    Decimals.fixed(resonance.roundTripLossDb(), 2),
                    ResonanceText.omission(resonance)
                            .orElse(Decimals.whole(resonance.lines().size()))));
            for (Resonance.Line line : resonance.nearest(MAX_LINES_PER_LOOP)) {
                String depth = line.depth()
                        .map(known -> ResonanceText.depth(known, wiring))
                        .orElse("-");
                String centre = Decimals.fixed(line.wavelength() * 1e9, 4);
                lines.add(List.of(number, centre, ResonanceText.width(line), ResonanceText.quality(line), depth));
            }
        }
        List<PageBlock> blocks = new ArrayList<>();
        blocks.add(PageBlock.Table.of(
                new TextTable(List.of("loop", "length", "free spectral range", "round trip (dB)", "lines"), loops),
                "--json"));
        blocks.add(PageBlock.Table.of(
                new TextTable(List.of("loop", "resonant at (nm)", "width", "Q", "depth"), lines), "--json"));
        ResonanceText.coarseness(resonances).ifPresent(remark -> blocks.add(PageBlock.Note.sentence(remark)));
        return blocks;
    }
}
