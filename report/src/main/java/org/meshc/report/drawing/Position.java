package org.meshc.report.drawing;

/** A place or a direction in the picture, with y downwards. */
record Position(double x, double y) {
    static final Position ORIGIN = new Position(0, 0);
    static final Position RIGHT = new Position(1, 0);

    Position times(double factor) {
        return ORIGIN.plus(this, factor);
    }

    Position plus(Position direction, double distance) {
        return new Position(x + distance * direction.x, y + distance * direction.y);
    }

    Position minus(Position other) {
        return plus(other, -1);
    }

    double length() {
        return Math.sqrt(x * x + y * y);
    }

    /** The same direction with length 1, or rightwards if it has none. */
    Position unit() {
        return length() > 0 ? new Position(x / length(), y / length()) : RIGHT;
    }

    /** A quarter turn clockwise on the page. */
    Position turned() {
        return new Position(-y, x);
    }

    /** As SVG writes a pair of coordinates. */
    @Override
    public String toString() {
        return Svg.number(x) + " " + Svg.number(y);
    }
}
