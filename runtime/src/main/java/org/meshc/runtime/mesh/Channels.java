package org.meshc.runtime.mesh;

import java.util.List;
import org.meshc.runtime.circuit.model.Layout;

/** How a mesh's channels are numbered: by wavelength, within that by frame, and within that by detector. */
public record Channels(int wavelengths, int frames, int detectors) {
    public static Channels of(List<Frame> frames) {
        Layout layout = frames.get(0).circuit().layout();
        return new Channels(
                layout.wavelengths().length, frames.size(), layout.detectors().size());
    }

    public int count() {
        return wavelengths * frames * detectors;
    }

    /** The channel of one of a frame's readings, which are its detectors at the first wavelength, then at the next. */
    public int of(int frame, int reading) {
        return (reading / detectors * frames + frame) * detectors + reading % detectors;
    }

    int wavelength(int channel) {
        return channel / detectors / frames;
    }
}
