package org.rankwarp.internal.hardware.simgrid.xml;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.input.TextFiles;

/** Walks through the elements of an XML file. It reads nothing but that file: no DTD and no entity. */
final class Elements {
    private static final String PROBLEM_MARK = "Message: ";

    /** What SimGrid has and rankwarp does not, with the reason. */
    private static final Map<String, String> REFUSED = Map.of(
            "trace", "profiles that change a host or a link over time are not supported",
            "trace_connect", "profiles that change a host or a link over time are not supported",
            "peer", "peers belong to Vivaldi routing, which is not supported",
            "include", "included files are not supported, nor are they by SimGrid since 3.18; paste the file in",
            "random", "random values are not supported",
            "actor", "actors are not supported; ranks are placed with --hostfile",
            "process", "actors are not supported; ranks are placed with --hostfile",
            "storage", "storage is not supported, nor is it by SimGrid since 3.27",
            "storage_type", "storage is not supported, nor is it by SimGrid since 3.27",
            "mount", "storage is not supported, nor is it by SimGrid since 3.27");

    private final Path file;
    private final XMLStreamReader xml;
    private final int skippedLines;

    Elements(Path file, BufferedReader text) throws IOException {
        this.file = file;
        this.skippedLines = Prolog.skip(file, text);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        try {
            this.xml = factory.createXMLStreamReader(text);
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** The next child of the element that is open, or null at its end. A child must be read to its own end. */
    @Nullable
    Element nextChild() {
        try {
            while (xml.hasNext()) {
                // The parser tells where an event ends, so a tag starts where the event before it ended.
                int line = xml.getLocation().getLineNumber();
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    return element(line);
                }
                if (event == XMLStreamConstants.END_ELEMENT) {
                    return null;
                }
                requireNoText(line);
            }
            return null;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Reads to the end of an element that has no children. */
    void end(Element element) {
        Element child = nextChild();
        if (child != null) {
            throw unexpected(child, element);
        }
    }

    static InputException unexpected(Element child, Element parent, String... expected) {
        String reason = REFUSED.get(child.name());
        if (reason != null) {
            return child.error(reason);
        }
        return child.error("this element does not belong in <" + parent.spelling() + ">"
                + Suggestions.didYouMean(child.spelling(), Arrays.asList(expected)) + "; expected "
                + (expected.length == 0 ? "none" : String.join(", ", expected)));
    }

    private void requireNoText(int line) {
        if (xml.isCharacters() && !xml.isWhiteSpace()) {
            String text = xml.getText();
            int breaks = 0;
            for (int index = 0; index < text.length() - text.stripLeading().length(); index++) {
                breaks += text.charAt(index) == '\n' ? 1 : 0;
            }
            String words = text.strip();
            throw new InputException(origin(line + breaks) + ": expected an element, but found the text '"
                    + words.substring(0, Math.min(words.length(), 40)) + "'");
        }
    }

    private Element element(int line) {
        Map<String, String> attributes = new LinkedHashMap<>();
        String spelling = xml.getLocalName();
        Element element = new Element(spelling.transform(LetterCase.LOWER), spelling, origin(line), attributes);
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            String name = xml.getAttributeLocalName(index).transform(LetterCase.LOWER);
            if (attributes.put(name, xml.getAttributeValue(index)) != null) {
                throw element.error("the attribute '" + name + "' is given twice");
            }
        }
        return element;
    }

    private String origin(int line) {
        return file + ":" + (Math.max(1, line) + skippedLines);
    }

    private InputException malformed(XMLStreamException problem) {
        if (problem.getNestedException() instanceof IOException cause) {
            return TextFiles.cannotRead(file, cause);
        }
        String message = String.valueOf(problem.getMessage());
        int mark = message.indexOf(PROBLEM_MARK);
        int line = problem.getLocation() == null ? 1 : problem.getLocation().getLineNumber();
        return new InputException(
                origin(line) + ": this is not well-formed XML: "
                        + message.substring(mark < 0 ? 0 : mark + PROBLEM_MARK.length()),
                problem);
    }
}
