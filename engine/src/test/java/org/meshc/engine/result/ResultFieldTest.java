package org.meshc.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.meshc.engine.result.ResultField.Kind;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.learn.Metric;

class ResultFieldTest {
    private final FieldList fields = FieldList.empty();

    private JsonNode json() throws IOException {
        ObjectNode json = (ObjectNode) Json.parse("{\"budget\": {\"detectors\": []}, \"loops\": [{\"cells\": 6}]}");
        fields.toList().forEach(field -> field.writeTo(json));
        return Json.parse(Json.format(json));
    }

    private Map<String, String> csv() {
        Map<String, String> row = new LinkedHashMap<>();
        fields.toList().forEach(field -> field.writeTo(row, CsvWriter::decimal));
        return row;
    }

    @Test
    void aFieldJoinsWhatItsJsonObjectHasAlready() throws IOException {
        fields.count("cells", "cells", 3);
        fields.in("budget").number("loss_db", "loss", Notation.DECIBELS, 1.5);
        fields.in("loops/0").word("state", "state", "open");
        assertThat(json()).isEqualTo(Json.parse("""
                {"budget": {"detectors": [], "loss_db": 1.5}, "loops": [{"cells": 6, "state": "open"}], "cells": 3}"""));
        assertThat(fields.toList()).map(ResultField::group).containsExactly("", "budget", "loops");
    }

    @Test
    void aColumnIsInTheUnitThatEndsItsNameAndJsonInSiUnits() throws IOException {
        Notation milliwatts = Notation.fixed("mW", 1e3, 1);
        fields.number("a_w", "a", milliwatts, 0.25).column("a_mw");
        fields.number("b_w", "b", milliwatts, 0.25);
        assertThat(csv()).isEqualTo(Map.of("a_mw", "250.0", "b_w", "0.25"));
        assertThat(json().get("a_w").doubleValue()).isEqualTo(0.25);
        assertThat(fields.toList()).map(ResultField::text).containsOnly("250.0 mW");
    }

    @Test
    void repeatsGiveAMeanAndADeviation() throws IOException {
        fields.in("test")
                .about("test", "test")
                .add("accuracy", "accuracy", Notation.PERCENT, Kind.MEAN_AND_DEVIATION, 0.5, 1);
        fields.add("linear", "linear", Notation.PERCENT, Kind.MEAN, 0.5, 1);
        assertThat(csv()).isEqualTo(Map.of("test_accuracy", "0.75", "test_accuracy_std", "0.25", "linear", "0.75"));
        assertThat(json().at("/test/accuracy"))
                .isEqualTo(Json.parse("{\"mean\": 0.75, \"std\": 0.25, \"values\": [0.5, 1.0]}"));
        assertThat(fields.toList()).map(ResultField::shortText).containsExactly("75.0% ± 25.0", "75.0%");
        assertThat(fields.toList()).map(ResultField::label).containsExactly("test accuracy", "linear");
    }

    @Test
    void anUnknownCountIsNullInJsonAndEmptyInCsv() throws IOException {
        fields.add("rank", "rank", Notation.COUNT, Kind.COUNT, Double.NaN);
        assertThat(json().get("rank").isNull()).isTrue();
        assertThat(csv()).isEqualTo(Map.of("rank", ""));
        assertThat(fields.toList().get(0).text()).isEqualTo("-");
    }

    @Test
    void aNotationChoosesTheUnitAndTheDigitsThatSuitAValue() {
        assertThat(Stream.of(4.866e-3, 62.832e-6, 1e-15).map(Notation.LENGTH::text))
                .containsExactly("4.866 mm", "62.83 um", "0 um");
        // c Δλ / λ², which is 124.8 GHz for a nanometre at 1550 nm.
        assertThat(Stream.of(1e-8, 1e-9, 1e-12).map(Notation.spanAt(1550e-9)::text))
                .containsExactly("10 nm (1.25 THz)", "1 nm (125 GHz)", "1 pm (125 MHz)");
        assertThat(Stream.of(1.7503e-5, 2.0, 0.0).map(Notation.prefixed("J")::text))
                .containsExactly("17.5 µJ", "2 J", "0 J");
        assertThat(Notation.of(Metric.RMSE, 12.3456).text(0.5)).isEqualTo("0.50");
        assertThat(Notation.of(Metric.RMSE, 1e-12).text(1.23456e-12)).isEqualTo("1.235e-12");
    }
}
