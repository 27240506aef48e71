package org.meshc.runtime.data.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.ooxml.POIXMLTypeLoader;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.xmlbeans.XmlException;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.text.Wording;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.SAXException;

/**
 * Reads a sheet of an Excel workbook as the cells that saving it as CSV would give, but with every digit. The cells are
 * streamed here, since POI's own handler rounds numbers and hides a formula that has no result.
 */
final class Workbook {
    private static final int SAMPLE_ROWS = 100;

    private final Path file;
    private final XSSFReader parts;
    private final CTWorkbook book;
    private final ReadOnlySharedStringsTable strings;
    private final BitSet dateStyles = new BitSet();

    private Workbook(Path file, OPCPackage archive) throws IOException, OpenXML4JException, SAXException, XmlException {
        this.file = file;
        parts = new XSSFReader(archive);
        book = WorkbookDocument.Factory.parse(parts.getWorkbookData(), POIXMLTypeLoader.DEFAULT_XML_OPTIONS)
                .getWorkbook();
        strings = new ReadOnlySharedStringsTable(archive, false);
        StylesTable styles = parts.getStylesTable();
        for (int style = 0; styles != null && style < styles.getNumCellStyles(); style++) {
            short id = styles.getStyleAt(style).getDataFormat();
            // The built-in date formats of Chinese, Japanese, Korean and Thai have no format string.
            boolean regional = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
            String format = styles.getNumberFormatAt(id);
            dateStyles.set(style, format == null ? regional || DateUtil.isInternalDateFormat(id) : showsDate(format));
        }
    }

    /** Whether a number format has a field of a date or time outside its quoted, bracketed and escaped text. */
    private static boolean showsDate(String format) {
        return format.replaceAll("\"[^\"]*+\"|\\[[^]]*+]|[\\\\_*].", "").matches("(?i).*[dmyhs].*");
    }

    /** Reads the sheet of this name, or else the only visible one that holds a table. */
    static Sheet read(Path file, Optional<String> name, int maxRows) throws IOException {
        byte[] bytes = InputFile.bytes(file);
        if (FileMagic.valueOf(bytes) != FileMagic.OOXML) {
            throw new IOException("it is not an .xlsx workbook, or it has a password; save it again without one");
        }
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            Workbook reader = new Workbook(file, OPCPackage.open(new ZipFileZipEntrySource(zip)));
            return reader.rows(reader.choose(name), maxRows, true).rectangular();
        } catch (InputException fault) {
            throw fault;
        } catch (IOException
                | OpenXML4JException
                | SAXException
                | XmlException
                | XMLStreamException
                | RuntimeException damage) {
            throw new IOException(
                    "this workbook is damaged, or in the Strict format; open it in a spreadsheet and save it again as .xlsx",
                    damage);
        }
    }

    private CTSheet choose(Optional<String> name) throws IOException, OpenXML4JException, XMLStreamException {
        List<CTSheet> sheets = book.getSheets().getSheetList();
        List<CTSheet> filled = new ArrayList<>();
        List<CTSheet> tables = new ArrayList<>();
        for (CTSheet stored : sheets) {
            if (name.map(String::strip)
                    .filter(stored.getName().strip()::equalsIgnoreCase)
                    .isPresent()) {
                return stored;
            }
            if (name.isEmpty() && stored.getState().equals(STSheetState.VISIBLE)) {
                Sheet top = rows(stored, SAMPLE_ROWS, false);
                long wide = IntStream.range(0, top.rows())
                        .filter(row -> top.width(row) - top.indent(row) > 1)
                        .count();
                if (top.rows() > 0) {
                    (wide > 1 ? tables : filled).add(stored);
                }
            }
        }
        List<CTSheet> found = tables.isEmpty() ? filled : tables;
        if (found.size() == 1) {
            return found.get(0);
        }
        List<CTSheet> choices = name.isPresent() ? sheets : found;
        String names = Wording.listed(
                choices.stream().map(sheet -> "`" + sheet.getName() + "`").toList());
        String several =
                "the table could be on any of the sheets " + names + "; hide the others, or choose one with `sheet =`";
        Optional<String> absent = name.map(asked -> "there is no sheet `" + asked + "`; the sheets are " + names);
        throw InputException.badData(file, absent.orElse(found.isEmpty() ? "this file is empty" : several));
    }

    private Sheet rows(CTSheet stored, int maxRows, boolean needsResults)
            throws IOException, OpenXML4JException, XMLStreamException {
        Sheet sheet = new Sheet(file, null);
        XMLStreamReader xml = XMLHelper.newXMLInputFactory().createXMLStreamReader(parts.getSheet(stored.getId()));
        for (int line = 1; sheet.rows() < maxRows && advance(xml, "row", "sheetData"); line++) {
            line = Integer.parseInt(attribute(xml, "r", String.valueOf(line)));
            List<String> cells = new ArrayList<>();
            for (int column = 0; advance(xml, "c", "row"); column++) {
                String address = attribute(xml, "r", "");
                column = address.isEmpty() ? column : new CellAddress(address).getColumn();
                Optional<String> text = text(xml);
                if (text.isEmpty() && needsResults) {
                    String fix = "open the workbook in a spreadsheet and save it again";
                    throw InputException.badData(
                            file, line, column + 1, "the formula in cell " + address + " has no saved result; " + fix);
                }
                if (text.filter(String::isBlank).isEmpty()) {
                    cells.addAll(Collections.nCopies(column - cells.size(), ""));
                    cells.add(text.orElse("="));
                }
            }
            sheet.add(line, cells);
        }
        return sheet;
    }

    /** Reads to the end of a cell. There is no text if it holds a formula with no saved result. */
    private Optional<String> text(XMLStreamReader xml) throws XMLStreamException {
        String type = attribute(xml, "t", "n");
        boolean date = dateStyles.get(Integer.parseInt(attribute(xml, "s", "0")));
        boolean formula = false;
        String value = "";
        while (advance(xml, "", "c")) {
            switch (xml.getLocalName()) {
                case "v", "t" -> value += xml.getElementText();
                case "rPh" -> advance(xml, "c", "rPh"); // Skips a phonetic guide.
                default -> formula |= xml.getLocalName().equals("f");
            }
        }
        if (value.isEmpty()) {
            return formula && !type.equals("str") ? Optional.empty() : Optional.of("");
        }
        return Optional.of(
                switch (type) {
                    case "n" -> date ? date(Double.parseDouble(value)) : value;
                    case "s" -> strings.getItemAt(Integer.parseInt(value)).getString();
                    case "b" -> value.equals("0") ? "FALSE" : "TRUE";
                    default -> value;
                });
    }

    /** A date is stored as a count of days, which must not be taken for a measurement. */
    private String date(double days) {
        boolean from1904 = book.isSetWorkbookPr() && book.getWorkbookPr().getDate1904();
        return days < 0
                ? Double.toString(days)
                : DateUtil.getLocalDateTime(days, from1904).toString();
    }

    /** Moves to the next element whose name starts so, unless the end of its parent comes first. */
    private static boolean advance(XMLStreamReader xml, String start, String parent) throws XMLStreamException {
        while (xml.hasNext()
                && !(xml.next() == XMLStreamReader.END_ELEMENT
                        && xml.getLocalName().equals(parent))) {
            if (xml.isStartElement() && xml.getLocalName().startsWith(start)) {
                return true;
            }
        }
        return false;
    }

    private static String attribute(XMLStreamReader xml, String name, String otherwise) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), otherwise);
    }
}
