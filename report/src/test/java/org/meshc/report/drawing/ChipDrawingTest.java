package org.meshc.report.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Port;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ChipDrawingTest {
    private static CompiledCircuit compile(String circuit) {
        Log log = new Log();
        Source source = Source.of(Path.of("test.mesh"), "use std.chips\ncircuit c " + circuit + "\n");
        return Compiler.compile(ProgramLoader.load(source, log), Request.AS_WRITTEN, log)
                .get(0)
                .setup()
                .asCircuit()
                .orElseThrow();
    }

    private static List<Element> elements(String svg, String style) throws Exception {
        NodeList all = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getElementsByTagName("*");
        return IntStream.range(0, all.getLength())
                .mapToObj(index -> (Element) all.item(index))
                .filter(element -> element.getAttribute("class").equals(style))
                .toList();
    }

    @Test
    void eachCellCarriesItsRolePhasesAndPowerAndTheLoopIsMarked() throws Exception {
        CompiledCircuit compiled = compile("""
                on smartlight(dead = [71]) {
                  set chip.cell[31, 35, 36, 40, 41] = bar
                  set chip.cell[30] = tunable(0.2)
                  laser(1550 nm, power = 10 dBm) -> chip.port[6]
                }""");
        String svg = ChipDrawing.of(compiled);
        List<Element> cells = elements(svg, "cell");
        assertThat(cells).hasSize(72);
        assertThat(cells.get(30).getAttribute("data-coupling")).isEqualTo("0.2");
        assertThat(cells.get(71).getAttribute("data-role")).isEqualTo("dead");
        assertThat(cells.get(28).getAttribute("data-power-dbm")).isEqualTo("4.0");
        assertThat(cells.get(29).getAttribute("data-power-dbm")).isEqualTo("3.5");
        assertThat(cells.get(0).getAttribute("data-power-dbm")).isEmpty();
        assertThat(elements(svg, "loop")).as("the loop and its key").hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "on smartlight {}, true",
        "'on square(4, 3) {}', true",
        "'on triangular(4, 3) {}', true",
        "on clements(7) {}, true",
        "on reck(6) {}, true",
        "on smartlight {}, false",
        "'on square(4, 3) {}', false",
        "on clements(7) {}, false",
        "on reck(6) {}, false",
        "'{ laser(1550 nm) -> splitter(3) -> encoder(3) -> random(6, resonant = true) -> detector(6) }', false",
        "'{ laser(1550 nm) -> splitter(5) -> encoder(4, references = 1) -> random(9) -> detector(9) }', false"
    })
    void noTwoCellsOverlapWithOrWithoutASketch(String circuit, boolean sketched) {
        Chip chip = compile(circuit).circuit().layout().chip();
        Geometry geometry = new Geometry(sketched ? chip : Chip.of("plain", chip.wiring()));
        for (int cell = 0; cell < chip.wiring().cells(); cell++) {
            for (int other = 0; other < cell; other++) {
                assertThat(geometry.pose(cell)
                                .centre()
                                .minus(geometry.pose(other).centre())
                                .length())
                        .isGreaterThan(Geometry.CELL_LENGTH);
            }
        }
    }

    @Test
    void eachRingOfAChainIsDrawnBesideItsCoupler() {
        Chip chip = compile("""
                {
                  port input, output
                  for i in 0..6 {
                    k[i] = coupler(0.1)
                    k[i].out[1] -> waveguide(60 um) -> k[i].in[1]
                  }
                  [input, [k[i].out[0] for i in 0..6]] -> [[k[i].in[0] for i in 0..6], output]
                }""").circuit().layout().chip();
        Geometry geometry = new Geometry(chip);
        for (int coupler = 0; coupler < 6; coupler++) {
            int ring = chip.wiring().partOf(chip.wiring().mate(chip.wiring().id(Terminal.in(coupler, 1))));
            assertThat(geometry.pose(ring).centre().x()
                            - geometry.pose(coupler).centre().x())
                    .isEqualTo(Geometry.PITCH);
        }
    }

    @Test
    void theDrawingNamesItsPortsAndKindsOfPart() throws Exception {
        String svg = ChipDrawing.of(
                compile("{ port input, through\n input -> shifter(1) -> through }")
                        .circuit(),
                List.of(),
                PartNames.NONE);
        assertThat(elements(svg, "key before"))
                .extracting(Element::getTextContent)
                .containsExactly("input");
        assertThat(elements(svg, "key")).extracting(Element::getTextContent).containsExactly("through", "shifter");
    }

    @Test
    void noLinkOfARingBankRunsThroughAPart() {
        Chip chip = compile("""
                {
                  port input, through, drop[3]
                  for i in 0..3 {
                    tap[i] = coupler(0.1)
                    out[i] = coupler(0.1)
                    tap[i].out[1] -> waveguide(30 um) -> out[i].in[0]
                    out[i].out[0] -> waveguide(30 um) -> tap[i].in[1]
                    out[i].out[1] -> drop[i]
                  }
                  [input, [tap[i].out[0] for i in 0..3]] -> [[tap[i].in[0] for i in 0..3], through]
                }""").circuit().layout().chip();
        Geometry geometry = new Geometry(chip);
        List<Position> bends = IntStream.range(0, chip.wiring().terminals())
                .filter(id -> chip.wiring().mate(id) > id)
                .boxed()
                .flatMap(geometry::bends)
                .toList();
        assertThat(bends).hasSizeGreaterThan(30);
        for (int part = 0; part < chip.wiring().parts().size(); part++) {
            Position centre = geometry.pose(part).centre();
            assertThat(bends).allMatch(bend -> bend.minus(centre).length() > Geometry.CELL_LENGTH / 2);
        }
    }

    @Test
    void anyWiringGetsAPictureOfSensibleSize() throws Exception {
        Random random = new Random(1);
        List<PartModel> models = List.of(Cell.BALANCED, new Shifter(), Coupler.flat(0.5), new Waveguide(), new Port());
        for (int trial = 0; trial < 200; trial++) {
            WiringBuilder builder = new WiringBuilder();
            List<Terminal> open = new ArrayList<>();
            for (int count = 1 + random.nextInt(12); count > 0; count--) {
                PartModel model = models.get(random.nextInt(models.size()));
                int part = builder.add(new Part("p" + count, new Guide(1, 1e-4, Index.of(2, 4)), model));
                for (int side = 0; side < model.inputs(); side++) {
                    open.addAll(
                            model instanceof Port
                                    ? List.of(Terminal.in(part, 0))
                                    : List.of(Terminal.in(part, side), Terminal.out(part, side)));
                }
            }
            Collections.shuffle(open, random);
            for (int pair = random.nextInt(1 + open.size() / 2); pair > 0; pair--) {
                builder.link(open.get(2 * pair - 1), open.get(2 * pair - 2));
            }
            String svg = ChipDrawing.of(dark(Chip.of("c", builder.build())), List.of(), PartNames.NONE);
            Element paper = elements(svg, "paper").get(0);
            assertThat(Double.parseDouble(paper.getAttribute("width"))).isBetween(400.0, 3000.0);
            assertThat(Double.parseDouble(paper.getAttribute("height"))).isBetween(80.0, 3000.0);
        }
    }

    private static Circuit dark(Chip chip) {
        Floorplan floorplan = Floorplan.of(chip);
        return new Circuit(Layout.of(floorplan.chip(), floorplan.roles()), floorplan.settings());
    }

    @Test
    void namesStayTextAndUnjoinedPartsAreDrawn() throws Exception {
        String name = "\"><script>&\u0001";
        WiringBuilder builder = new WiringBuilder();
        builder.add(Part.cell(name, Guide.IDEAL));
        builder.add(Part.port(name));
        String svg = ChipDrawing.of(dark(Chip.of(name, builder.build())), List.of(), PartNames.NONE);
        assertThat(svg).doesNotContain("<script", "NaN");
        assertThat(elements(svg, "cell").get(0).getTextContent()).contains("\"><script>&");
    }
}
