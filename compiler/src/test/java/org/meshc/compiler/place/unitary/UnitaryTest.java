package org.meshc.compiler.place.unitary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Programs;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

class UnitaryTest {
    private static final double WAVELENGTH = 1547.2e-9;

    private static Chip lossless(String mesh, int size, String more) {
        return Programs.on(mesh + "(" + size + ", cell_loss = 0 dB" + more + ")", "")
                .circuit()
                .layout()
                .chip();
    }

    private static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** The largest difference between the solved transfer and a multiple of the matrix. */
    private static double error(
            Floorplan floorplan, ZMatrixRMaj wanted, double scale, List<Integer> from, List<Integer> to) {
        Layout layout = Layout.of(floorplan.chip(), floorplan.roles());
        double[] transfer = new Transfer(new Circuit(layout, floorplan.settings())).at(WAVELENGTH);
        double error = 0;
        for (int row = 0; row < wanted.numRows; row++) {
            for (int column = 0; column < wanted.numRows; column++) {
                int at = 2 * (to.get(row) * floorplan.lattice().ports() + from.get(column));
                error = Math.max(
                        error,
                        Math.hypot(
                                transfer[at] - scale * wanted.getReal(row, column),
                                transfer[at + 1] - scale * wanted.getImag(row, column)));
            }
        }
        return error;
    }

    private static void assertMade(Chip chip, ZMatrixRMaj matrix, List<Integer> from, List<Integer> to) {
        Floorplan floorplan = Floorplan.of(chip);
        assertThat(UnitaryPlacer.place(floorplan, matrix, from, to, WAVELENGTH)).isEmpty();
        assertThat(error(floorplan, matrix, 1, from, to)).isLessThan(1e-9);
    }

    @ParameterizedTest
    @CsvSource({
        "clements, 2",
        "clements, 3",
        "clements, 6",
        "clements, 7",
        "clements, 64",
        "reck, 2",
        "reck, 3",
        "reck, 8",
        "reck, 33"
    })
    void aMeshMakesEveryKindOfMatrixEitherWay(String mesh, int size) {
        Chip chip = lossless(mesh, size, "");
        for (ZMatrixRMaj matrix : Unitaries.ofSize(size)) {
            assertMade(chip, matrix, range(0, size), range(size, 2 * size));
        }
        assertMade(chip, Unitaries.random(size), range(size, 2 * size), range(0, size));
    }

    @ParameterizedTest
    @CsvSource({"clements", "reck"})
    void aSmallMatrixGoesBetweenAnyPortsOfALargeMesh(String mesh) {
        assertMade(lossless(mesh, 8, ""), Unitaries.random(3), List.of(6, 0, 3), List.of(9, 15, 12));
        assertMade(lossless(mesh, 8, ", dead = [0]"), Unitaries.random(3), range(5, 8), range(13, 16));
    }

    @ParameterizedTest
    @CsvSource({"1", "2", "5", "8"})
    void aPurposeBuiltMeshLosesTheSameOnEveryPath(int size) {
        for (ZMatrixRMaj matrix : Unitaries.ofSize(size)) {
            Floorplan mesh = RectangularMesh.of(matrix, new Guide(0.5, 811e-6, Index.of(2.35, 4.18)), WAVELENGTH);
            double scale = Decibels.amplitudeAfter(size == 1 ? 0 : 0.5 * size);
            assertThat(error(mesh, matrix, scale, range(0, size), range(size, 2 * size)))
                    .isLessThan(1e-9);
        }
    }

    @Test
    void aPurposeBuiltCircuitHasTheMatrixAtItsLasersWavelength() {
        Circuit circuit = Programs.on("custom(cell_loss = 0 dB)", """
                port second, out[2]
                [laser(1530 nm), second] -> unitary([[0.6, -0.8], [0.8, 0.6]]) -> out
                """).circuit();
        double[] transfer = new Transfer(circuit).at(1530e-9);
        assertThat(new double[] {transfer[8], transfer[9], transfer[16], transfer[17]})
                .containsExactly(new double[] {-0.8, 0, 0.6, 0}, within(1e-9));
    }

    @Test
    void twoMatricesShareOneMesh() {
        CompiledCircuit compiled = Programs.on("clements(4)", """
                chip.port[0, 1] -> unitary([[0.6, -0.8], [0.8, 0.6]]) -> chip.port[4, 7]
                chip.port[2, 3] -> unitary([[0, 1], [-1, 0]]) -> chip.port[5, 6]
                """);
        assertThat(compiled.analysis().unitaries()).hasSize(2).allSatisfy(unitary -> {
            assertThat(unitary.fidelity()).isCloseTo(1, within(1e-12));
            assertThat(unitary.lossDb()).isCloseTo(2, within(1e-9));
        });
    }

    @Test
    void unequalLossLowersTheFidelityAsInTheClosedForm() {
        UnitaryTarget.Realised made = Programs.on(
                        "reck(3, cell_loss = 3 dB)",
                        "chip.port[0..3] -> unitary([[1, 0, 0], [0, 1, 0], [0, 0, 1]]) -> chip.port[3..6]")
                .analysis()
                .unitaries()
                .get(0);
        // The three rails pass 2, 3 and 1 cells.
        double[] fields = IntStream.of(2, 3, 1)
                .mapToDouble(cells -> Decibels.amplitudeAfter(3.0 * cells))
                .toArray();
        double sum = fields[0] + fields[1] + fields[2];
        double squares = fields[0] * fields[0] + fields[1] * fields[1] + fields[2] * fields[2];
        assertThat(made.fidelity()).isCloseTo(sum * sum / (3 * squares), within(1e-12));
    }

    @Test
    void theDistanceFromAUnitaryIsThatOfTheWorstSingularValue() {
        UnitaryTarget target = Programs.on(
                        "clements(2)",
                        "chip.port[0..2] -> unitary([[0.6 * 0.999, 0.8i * 0.999], [0.8i, 0.6]]) -> chip.port[2..4]")
                .placement()
                .unitaries()
                .get(0);
        assertThat(target.distance()).isCloseTo(0.001, within(1e-12));
        assertThat(target.matrix().data).containsExactly(new double[] {0.6, 0, 0, 0.8, 0, 0.8, 0.6, 0}, within(1e-14));
    }
}
