package org.meshc.engine.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepsTest {
    @Test
    void aSweepIsEvenInTheQuantityThatItNames() {
        assertThat(Sweeps.wavelengths("1.54um:1560 nm:3"))
                .containsExactly(new double[] {1540e-9, 1550e-9, 1560e-9}, within(1e-20));
        assertThat(Sweeps.wavelengths("100THz:300THz:3"))
                .containsExactly(new double[] {2.99792458e-6, 2.99792458e-6 / 2, 2.99792458e-6 / 3}, within(1e-20));
    }

    @ParameterizedTest
    @CsvSource({
        "1540:1560:3, give it a unit",
        "1540nm:193THz:3, two wavelengths or two frequencies",
        "1540nm:1540nm:2, its count must be 1",
        "1540nm:1560nm:0, FROM:TO:COUNT",
        "0nm:1nm:2, not a wavelength"
    })
    void aBadSweepSaysWhatToWrite(String text, String advice) {
        assertThatThrownBy(() -> Sweeps.wavelengths(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(advice);
    }
}
