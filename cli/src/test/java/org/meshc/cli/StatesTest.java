package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.imperfect.ImperfectChip;
import org.meshc.runtime.math.Seed;

/** Devices with states, judged from the files of each state. */
class StatesTest {
    private static final String BEAM = """
use std.chips
param step = 0
param steps = [-2, 0, 2]
param broken = [30]
circuit beam on smartlight(dead = broken) for step in steps {
  port feed[2]
  laser(1550 nm, power = 13 dBm) -> splitter(2) -> delays([0 ps, step * chip.cell_delay]) -> feed
}
""";

    private static final String RING = """
param centre = 1549 nm
circuit ring on custom(imperfections = imperfect(imbalance = 2%, phase = 1 deg, chips = 40)) for centre in [1549 nm, 1550 nm, 1551.3 nm] {
  c = coupler(free)
  laser(centre) -> c.in[0]
  c.out[0] -> detector()
  c.out[1] -> waveguide(200 um, loss = 30 dB/cm) -> shifter(free) -> c.in[1]
  require attenuation(band(centre - 0.002 nm, centre + 0.002 nm)) >= 15 dB
}
fit ring {}
""";

    @TempDir
    Path folder;

    private JsonNode run(String command, String program, Object... options) {
        return Meshc.ok(Stream.concat(
                                Stream.of(
                                        command, Meshc.program(folder, program), "--json", "-o", folder.resolve("out")),
                                Stream.of(options))
                        .toArray())
                .json()
                .get("points");
    }

    /** Compiles a state's own placement.mesh, in which every cell is set by hand. */
    private static Circuit placed(JsonNode point) {
        Path file = Path.of(point.get("folder").asText(), "placement.mesh");
        return Compiler.compile(file, Request.AS_WRITTEN, new Log())
                .get(0)
                .setup()
                .asCircuit()
                .orElseThrow()
                .circuit();
    }

    private static Spectrum.Sample sample(Circuit circuit, int in, int out) {
        List<Spectrum.Sample> found = new ArrayList<>();
        new Spectrum(circuit, List.of(new Spectrum.PortPair(in, out)))
                .sweep(new double[] {1550e-9}, block -> block.samples()[0][0], found::add);
        return found.get(0);
    }

    @Test
    void aSteeredBeamKeepsItsPortsAndHasExactDelays() {
        JsonNode points = run("compile", BEAM);

        assertThat(points).hasSize(3);
        JsonNode first = points.get(0).get("placement");
        for (JsonNode point : points) {
            assertThat(point.at("/placement/ports")).isEqualTo(first.get("ports"));
            assertThat(point.at("/placement/laser")).isEqualTo(first.get("laser"));
            Circuit circuit = placed(point);
            List<Spectrum.Sample> feeds = IntStream.range(0, 2)
                    .mapToObj(feed -> sample(
                            circuit,
                            first.get("laser").asInt(),
                            first.get("ports").get("feed[" + feed + "]").asInt()))
                    .toList();
            double cell = circuit.wiring().part(0).guide().delay();
            assertThat((feeds.get(1).groupDelay() - feeds.get(0).groupDelay()) / cell)
                    .isCloseTo(point.at("/params/step").asDouble(), within(1e-6));
            assertThat(feeds).allMatch(feed -> feed.powerDb() > -7);
        }
        assertHeatersFollowFromThePhases(points);
        assertOneStateHasThePortsOfAll(points);
    }

    private static void assertHeatersFollowFromThePhases(JsonNode points) {

        for (int state = 0; state < points.size(); state++) {
            Circuit circuit = placed(points.get(state));
            Heaters heaters = new Heaters(circuit.wiring());
            double[] now = heaters.phases(circuit.settings());
            double[] before = heaters.phases(placed(points.get((state + 2) % 3)).settings());
            long moved = IntStream.range(0, now.length)
                    .filter(heater -> Math.cos(now[heater] - before[heater]) < 1 - 1e-6)
                    .count();
            assertThat(points.get(state).at("/state/heaters_moved").asLong())
                    .isEqualTo(moved)
                    .isPositive();
            assertThat(points.get(state).at("/state/heater_power_w").asDouble())
                    .isCloseTo(Arrays.stream(now).sum() / Math.PI * 1.3e-3, within(1e-9));
            assertThat(circuit.layout().cellsInUse())
                    .isEqualTo(points.get(state).get("cells_used").asInt());
        }
    }

    private void assertOneStateHasThePortsOfAll(JsonNode all) {
        JsonNode one = run("compile", BEAM, "--set", "step=2");

        assertThat(one).hasSize(1);
        assertThat(one.get(0).get("placement")).isEqualTo(all.get(2).get("placement"));
        assertThat(one.get(0).get("state")).isEqualTo(all.get(2).get("state"));
    }

    @Test
    void aRefusalNamesTheStateAndSaysWhetherItFitsAlone() {
        assertThat(Meshc.run("check", Meshc.program(folder, BEAM), "--set", "steps=[0, 200]")
                        .err())
                .contains("the state step=200 cannot be placed even alone")
                .containsOnlyOnce("error[");
    }

    @Test
    void aFitSharesItsHardwareAndTheYieldIsThatOfAllStates() {
        JsonNode points = run("compile", RING);

        assertThat(points)
                .extracting(point -> point.requiredAt("/fit/values/c.coupling/value"))
                .containsOnly(points.get(0).requiredAt("/fit/values/c.coupling/value"));
        assertThat(points)
                .allMatch(point -> point.at("/requirements/0/met").asBoolean()
                        && point.at("/state/heaters_moved").asInt() == 1);
        assertThat(placed(points.get(1)).settings().theta1()[0])
                .isCloseTo(
                        Table.read(Path.of(points.get(1).get("folder").asText(), "shifters.csv"))
                                .column("phase")
                                .number(0),
                        within(1e-9));
        double[] misses = IntStream.range(0, 3)
                .mapToDouble(state -> 1
                        - points.get(state)
                                .at("/imperfect_chips/requirements/0/share")
                                .asDouble())
                .toArray();
        for (JsonNode point : points) {
            assertThat(1 - point.at("/imperfect_chips/yield").asDouble())
                    .isPositive()
                    .isBetween(
                            Arrays.stream(misses).max().orElseThrow() - 1e-12,
                            Arrays.stream(misses).sum() + 1e-12);
        }
    }

    @Test
    void aFittedCellThatAStateDoesNotNeedStaysStill() {
        JsonNode points = run("compile", """
param to = 0
circuit tree for to in 0..4 {
  port input, output[4]
  root = cell(free)
  leaves = [cell(free) for k in 0..2]
  input -> root.in[0]
  for k in 0..2 {
    root.out[k] -> leaves[k].in[0]
    leaves[k].out -> output[2 * k..2 * k + 2]
  }
  require insertion_loss(band(1550 nm, 1550 nm), from = input, to = output[to]) <= 1.1 dB
}
fit tree {}
""");

        // Only one leaf has to change between the outputs of a pair.
        assertThat(points.get(1).at("/state/heaters_moved").asInt()).isBetween(1, 2);
        assertThat(points.get(3).at("/state/heaters_moved").asInt()).isBetween(1, 2);
    }

    @Test
    void theCrosstalkOfOneCellIsThatOfItsPhaseError() {
        String program = """
param way = 0
circuit two on custom(imperfections = imperfect(phase = 2 deg, chips = 30)) for way in 0..2 {
  port a[2], b[2]
  c = cell(theta1 = pi * way, theta2 = 0)
  a -> c.in
  c.out -> b
}
""";
        JsonNode points = run("compile", program);

        CompiledCircuit ideal = Compiler.compile(folder.resolve("main.mesh"), Request.AS_WRITTEN, new Log())
                .get(0)
                .setup()
                .asCircuit()
                .orElseThrow();
        double worst = IntStream.range(0, 30)
                .mapToObj(ImperfectChip.series(
                        ideal.circuit(),
                        ideal.design().options().imperfections().orElseThrow(),
                        Seed.ofRepeat(0, 0)))
                .map(chip -> chip.circuit().settings().phases(0))
                .mapToDouble(phases -> 20 * Math.log10(Math.abs(Math.tan((phases.theta1() - phases.theta2()) / 2))))
                .max()
                .orElseThrow();
        assertThat(points)
                .allSatisfy(point -> assertThat(
                                point.at("/device/worst_crosstalk_db").asDouble())
                        .isCloseTo(worst, within(1e-6)));
    }

    @Test
    void aFilterKeepsItsCellsAndMovesOnlyItsRingsPhase() {
        JsonNode points = run("compile", """
use std.chips
param centre = 193.4 THz
use std.filters
circuit channel on smartlight for centre in [193.4 THz, 193.404 THz] {
  ring = coupled_ring_filter(14.7 GHz, [0.4, 0.4], at = centre)
  laser(centre) -> ring.input
  ring.drop -> detector()
}
""");

        assertThat(points.get(1).at("/placement/parts")).isEqualTo(points.get(0).at("/placement/parts"));
        assertThat(points.get(1).at("/state/heaters_moved").asInt()).isEqualTo(2);
        assertThat(points.get(1).at("/budget/loss_db").asDouble())
                .isCloseTo(points.get(0).at("/budget/loss_db").asDouble(), within(1e-6));
    }

    @Test
    void aSwitchedDelayLineGetsPortsThatOfferAllItsLengths() {
        JsonNode points = run("compile", """
use std.chips
param cells = 4
circuit line on smartlight for cells in [4, 8, 12] {
  laser(1550 nm) -> route(length = cells * chip.cell_length) -> detector()
}
""");

        assertThat(points)
                .map(point -> Math.round(point.at("/routes/0/length_m").asDouble() / 811e-6))
                .containsExactly(4L, 8L, 12L);
    }
}
