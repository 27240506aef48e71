package org.meshc.compiler.place.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LightPathTest {
    @Test
    void lightTakesTheShorterArmToEachOutput() {
        MixerGraph graph = Graphs.interferometer(6, 2);
        List<LightPath> paths = LightPath.all(graph);
        assertThat(paths).map(LightPath::sink).containsExactly(9, 10);
        assertThat(paths.get(1).joints()).containsExactly(0, 2, 4);
        assertThat(paths.get(1).length(graph)).isEqualTo(8);
    }

    @Test
    void aMirrorSendsLightBackAlongTheJointThatItCameBy() {
        MixerGraph graph =
                Graphs.graph(List.of(Graphs.mixer(0.5, 0)), 1, Graphs.joint(4, 0, 1, 0), Graphs.joint(2, 3, 6, 0));
        assertThat(LightPath.all(graph)).singleElement().satisfies(path -> {
            assertThat(path.joints()).containsExactly(0, 1, 0);
            assertThat(path.starts()).containsExactly(4, 2, 0);
        });
    }

    @Test
    void eachBranchOfASplitterHasItsShareAndADrainHasNoPath() {
        List<Outlet> outlets = List.of(
                new Outlet(Outlet.ANY_PORT, 0, 1, true),
                new Outlet(Outlet.ANY_PORT, 1, 1, false),
                new Outlet(Outlet.DRAIN, 2, 1, false));
        MixerGraph graph = new MixerGraph(
                List.of(), outlets, List.of(Graphs.branch(0, 1, 0, 0, 0.2), Graphs.branch(0, 2, 0, 0, 0.8)), List.of());
        assertThat(LightPath.all(graph)).map(path -> path.share(graph)).containsExactly(0.2);
    }
}
