package org.meshc.cli.text;

import java.util.List;
import java.util.stream.Collectors;
import org.meshc.engine.result.DeviceResult;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.StudyResult;
import org.meshc.report.text.DeviceText;
import org.meshc.report.text.FieldText;

/** Each circuit and bench in full, or a row for each where a parameter is varied. */
public final class StudySummary {
    private StudySummary() {}

    public static String of(StudyResult study) {
        if (study.varied().isEmpty()) {
            return study.points().stream()
                    .map(point -> point.setup()
                            .match(CircuitSummary::of, bench -> BenchSummary.of(bench, point.compilation())))
                    .collect(Collectors.joining("\n"));
        }
        List<DeviceResult> devices = study.devices();
        boolean isAlone = devices.size() == 1 && !study.hasSeveralNames();
        int placed = study.points().size();
        int all = study.attempts().size();
        boolean ideal = study.points().stream().anyMatch(PointResult::isImperfect);
        return FieldText.study(study, true, point -> point.setup().fields()).withTallHeader()
                + devices.stream().map(device -> describe(device, isAlone)).collect(Collectors.joining())
                + (placed < all ? "\n" + placed + " of the " + all + " points could be placed" : "")
                + (ideal ? "\nresults are for the ideal circuit, except the yield and those marked as imperfect" : "");
    }

    private static String describe(DeviceResult device, boolean isAlone) {
        String name = device.states().get(0).result().compiled().name();
        String title =
                isAlone ? "" : "\n" + name + (device.point().varied().isEmpty() ? "" : ", " + device.point()) + ":";
        return title
                + DeviceText.lines(device).stream()
                        .map(line -> "\n" + (title.isEmpty() ? "" : "  ") + line)
                        .collect(Collectors.joining());
    }
}
