package org.meshc.report.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.meshc.compiler.Compilation;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Illustrator;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.text.FieldText;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/** Writes {@code report.html} and its figures. However large the run, the page shows a bounded part of it. */
final class Report {

    private static final int MAX_STUDIES = 12;
    private static final int MAX_POINTS_PER_STUDY = 4;
    private static final int MAX_IN_DETAIL = 16;

    /** Of all the page's drawings together. A part takes up to a kilobyte. */
    private static final int MAX_PARTS_DRAWN = 4000;

    private final List<String> ports;
    private final List<String> probes;
    private final List<Supplier<Page.Chapter>> chapters = new ArrayList<>();

    Report(List<String> ports, List<String> probes) {
        this.probes = probes;
        this.ports = ports;
    }

    /** Gives the text of each file, by its name. */
    Map<String, String> files(StudyResult study, List<Diagnostic> warnings, List<String> arguments) {
        plan(study, ProgramSection.warnings(warnings));
        Compilation first = study.points().get(0).compilation();
        add("", "", true, List.of(() -> ProgramSection.of(arguments, first)));
        Map<String, String> files = new LinkedHashMap<>();
        files.put(Illustrator.PAGE, Page.of(arguments.get(0), computed(chapters), files));
        return files;
    }

    private static <T> List<T> computed(List<Supplier<T>> parts) {
        return Parallel.map(parts.size(), index -> parts.get(index).get());
    }

    private void plan(StudyResult whole, Section warnings) {
        if (whole.attempts().size() == 1) {
            add("", "", true, details(whole.points().get(0), MAX_PARTS_DRAWN, warnings));
            return;
        }
        List<String> names = whole.names();
        List<StudyResult> studies = names.stream().map(whole::named).toList();
        boolean several = studies.size() > 1;
        List<PageBlock> overview = new ArrayList<>(StudySection.failures(whole));
        overview.addAll(several ? StudySection.tables(whole) : List.of());
        if (studies.size() > MAX_STUDIES) {
            overview.add(new PageBlock.Note(
                    "The first " + MAX_STUDIES + " of these " + studies.size() + " follow in detail."));
        }
        add("", "", true, List.of(() -> warnings, () -> new Section("Overview", overview)));
        int shown = Math.min(MAX_STUDIES, studies.size());
        int pointsEach = Math.min(MAX_POINTS_PER_STUDY, MAX_IN_DETAIL / shown);
        int drawings = studies.stream()
                .limit(shown)
                .mapToInt(study -> Math.min(pointsEach, study.points().size()))
                .sum();
        for (int index = 0; index < shown; index++) {
            String name = several ? names.get(index) : "";
            String prefix = several ? prefix(index, name) : "";
            planStudy(studies.get(index), name, prefix, pointsEach, MAX_PARTS_DRAWN / drawings);
        }
    }

    private void planStudy(StudyResult study, String name, String prefix, int maxPoints, int maxParts) {
        List<PointResult> points = study.points();
        if (points.size() == 1) {
            add(name, prefix, true, details(points.get(0), maxParts, Section.NONE));
            return;
        }
        List<PointResult> chosen = EvenSample.chosen(points, maxPoints);
        String some = chosen.size() + " of the " + Decimals.whole(points.size()) + " points follow";
        PageBlock remark = new PageBlock.Note((chosen.size() == points.size() ? "Each point follows" : some)
                + " in detail. For the page of any one point, run it alone with --set.");
        Supplier<Section> states = () -> study.devices().stream()
                .findFirst()
                .map(device -> DeviceSection.of(device, ports, maxParts * chosen.size()))
                .orElse(Section.NONE);
        add(
                name,
                prefix,
                true,
                List.of(states, () -> StudySection.of(study), () -> new Section("Points", List.of(remark))));
        for (int index = 0; index < chosen.size(); index++) {
            PointResult point = chosen.get(index);
            String label = point.point().toString();
            String title = (name.isEmpty() ? "" : name + ", ") + label;
            add(
                    title,
                    prefix + prefix(index, label),
                    index == chosen.size() - 1 && study.devices().isEmpty(),
                    details(point, maxParts, Section.NONE));
        }
    }

    /** The number keeps apart names that differ only in what a file's name cannot hold. */
    private static String prefix(int index, String name) {
        return (index + 1) + "-" + Ellipsis.to(name, 40).replaceAll("\\W+", "_") + "-";
    }

    private List<Supplier<Section>> details(PointResult point, int maxParts, Section warnings) {
        List<Supplier<Section>> sections = new ArrayList<>();
        sections.add(() -> overview(point));
        sections.add(() -> warnings);
        point.circuit().ifPresent(circuit -> {
            sections.add(() -> RequirementSection.of(circuit));
            sections.add(() -> SignalSection.radio(circuit));
            sections.add(() -> SignalSection.waveforms(circuit));
            sections.add(() -> ChipSection.of(circuit, maxParts));
            sections.add(() -> BudgetSection.of(circuit));
            sections.add(() -> FitSection.of(circuit));
            sections.add(() -> SpectrumSection.of(circuit, ports));
            sections.add(() -> ProbeSection.of(circuit, ports, probes));
            sections.add(() -> PartSection.of(circuit));
        });
        point.bench().ifPresent(bench -> sections.add(() -> BenchSection.of(bench, point)));
        point.results().ifPresent(results -> {
            sections.add(() -> ScoreSection.of(results, point));
            sections.add(() -> SignalSection.memory(results));
            sections.add(() -> FrameSection.of(results));
            sections.add(() -> SearchSection.of(results, point));
        });
        point.circuit().ifPresent(circuit -> sections.add(() -> ImperfectSection.of(circuit, point)));
        point.bench().ifPresent(bench -> sections.add(() -> BenchSection.imperfect(point)));
        return sections;
    }

    /** The headlines, and the other quantities of the circuit or bench. Those of training are in its own section. */
    private static Section overview(PointResult point) {
        Predicate<ResultField> headline = field -> field.prominence() == ResultField.Prominence.HEADLINE;
        List<PageBlock> blocks =
                new ArrayList<>(List.of(new PageBlock.Headlines(FieldText.byLabel(point, point.fields(), headline))));
        blocks.addAll(PageBlock.Note.paragraph(FieldText.lines(
                point.setup().fields().stream().filter(headline.negate()).toList())));
        return new Section("", blocks);
    }

    private void add(String title, String prefix, boolean open, List<Supplier<Section>> sections) {
        chapters.add(() -> new Page.Chapter(title, prefix, open, computed(sections)));
    }
}
