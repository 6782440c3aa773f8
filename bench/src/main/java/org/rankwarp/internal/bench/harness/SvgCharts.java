package org.rankwarp.internal.bench.harness;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.rankwarp.internal.simulator.result.OutputFile;

/** Writes charts of one size, one below another, as an SVG file. */
public final class SvgCharts {
    private SvgCharts() {}

    public static void write(List<JFreeChart> charts, int width, int height, Path file) throws IOException {
        SVGGraphics2D canvas = canvas();
        canvas.setSVGCanvasSize(new Dimension(width, height * charts.size()));
        for (int place = 0; place < charts.size(); place++) {
            charts.get(place).draw(canvas, new Rectangle(0, place * height, width, height));
        }
        StringWriter svg = new StringWriter();
        canvas.stream(svg, true);
        OutputFile.checked(file).write(out -> out.write(svg.toString().getBytes(StandardCharsets.UTF_8)));
    }

    private static SVGGraphics2D canvas() {
        try {
            return new SVGGraphics2D(
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
