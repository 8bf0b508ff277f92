/* Every form of a board: what it reads as, or how it is refused. */
#include "suites.h"

#include "support/calls.h"
#include "support/families.h"
#include "support/grids.h"

#include <stdlib.h>

#define SAMPLE "...##/.###./..#.."
#define TILED(layers) LITERAL("{\"type\":\"map\",\"layers\":[" layers "]}")
#define TILES(name, members)                                                                       \
    "{\"type\":\"tilelayer\",\"name\":\"" name "\",\"width\":3,\"height\":2," members "}"
#define PACKED(compression, data)                                                                  \
    TILED(TILES("a", "\"encoding\":\"base64\",\"compression\":\"" compression                      \
                     "\",\"data\":\"" data "\""))
#define GROUND_AND_WALLS                                                                           \
    TILED(TILES("ground", "\"data\":[1,1,1,1,1,1]") ",{\"layers\":[" TILES(                        \
        "walls", "\"data\":[0,2,0,0,2,0]") "]}")
#define ESRI_ROW(keys, values) LITERAL("ncols 3\nnrows 1\n" keys "\n" values "\n")
#define TALLER SAMPLE "/#...."

static const struct {
    span body;
    const char *board, *query;
} readable[] = {
    {LITERAL("3 5\n1 1 1 0 0\n1 0 0 0 1\n1 1 0 1 1\n"), SAMPLE},
    {LITERAL("3 5 1 1 1 0 0 1 0 0 0 1 1 1 0 1 1"), SAMPLE},
    {LITERAL("\n 3\t5\n\n1 1 1 0 0 1\n0 0 0 1\t1 1 0 1 1 \n\n"), SAMPLE},
    {LITERAL("3\n5\n1 1 1 0 0\n1 0 0 0 1\n1 1 0 1 1\n"), SAMPLE},
    {LITERAL("Floor 1\n2 1\n1\n0\n"), "./#"},
    {LITERAL("1 1 1"), "."},
    {LITERAL("1 1\n0\n"), "#"},
    {LITERAL("1 3\n1\n0\n1\n"), ".#."},
    {LITERAL("...##\n.###.\n..#.."), SAMPLE},
    {LITERAL("3 5\n  ...## \n\n  .###.\n..#..\n"), SAMPLE},
    {LITERAL("3 5\n11100\n10001\n11011\n"), SAMPLE},
    {LITERAL("001\n010\n"), "##./#.#"},
    {LITERAL("10\n01\n"), ".#/#."},
    {LITERAL("1 1\n.\n"), "."},
    {LITERAL("G.#\n..G\n"), "G.#/..G"},
    {LITERAL("1 1\n0 1\n"), "../#."},
    {LITERAL("1 0 1 1\n"), ".#.."},
    {LITERAL("1\n0\n1\n0\n"), "./#/./#"},
    {LITERAL("1,0\n,\n"), ".#"},
    {LITERAL("1,1,0\r\n0,1,1\r\n"), "..#/#.."},
    {LITERAL("1;1;0\r0;1;1"), "..#/#.."},
    {LITERAL("1\t1\t0\n0\t1\t1\n"), "..#/#.."},
    {LITERAL("\xef\xbb\xbf\"1\", \"0\"\n'0',\xc2\xa0"
             "1\xa0\n\x1a"),
     ".#/#."},
    {LITERAL("\xff\xfe"
             "1\0\t\0"
             "0\0\r\0\n\0"
             "0\0\t\0"
             "1\0"),
     ".#/#."},
    {LITERAL("\xfe\xff\0.\0#\0\n"), ".#"},
    {LITERAL(".\0#\0\n\0"), ".#"},
    {LITERAL("# a mask\n1.000e+00 0.000e+00\n0.0 1.\n"), ".#/#."},
    {LITERAL("TRUE,false\nFalse,True\n"), ".#/#."},
    {LITERAL("sep=;\nMy board;;\n;;\nleft;right;\n1;0;\n0;1;\n;;\n"), ".#/#."},
    {LITERAL(",,\n,1,0\n,0,1\n"), ".#/#."},
    {LITERAL("2,3,\n1,0,1\n0,1,0\n"), ".#./#.#"},
    {LITERAL("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW."), "...#/###."},
    {LITERAL("{\"grid\": [\"...##\", \".###.\", \"..#..\"]}"), SAMPLE},
    {LITERAL("\xef\xbb\xbf [\"10\", \"01\"]"), ".#/#."},
    {LITERAL("```json\n[[\"1\", \"0\"]]\n```\n"), ".#"},
    {LITERAL("[[\".\", \"#\"]]"), ".#"},
    {LITERAL("[[\"x\", \"o\", 255]]"), ".##", "open=x"},
    {LITERAL("0,255,-1\n-0.0,0,1\n"), ".##/..#", "open=0"},
    {LITERAL("G.x\n1.0\n"), "G.#/#.#", "open=."},
    {LITERAL("\xe2\xac\x9c\xef\xb8\x8f\xe2\xac\x9b\xef\xb8\x8f\n"), ".#",
     "open=\xe2\xac\x9c\xef\xb8\x8f"},
    {LITERAL("0,1\n1,1\n"), "#./.."},
    {LITERAL(",0,1\n,1,1\n"), "#./.."},
    {LITERAL("[[1, 0.0], [false, true]]"), ".#/#."},
    {LITERAL("{\"grid\": \"1 2\\r\\n1 0\"}"), ".#"},
    {LITERAL("{\"grid\": [\"ab\"], \"open\": \"b\"}"), "#."},
    {LITERAL("2 3\n.*.\n**G\n"), ".#./##G", "open=."},
    {LITERAL(".#G\n"), "#..", "open=#G"},
    {LITERAL("2 2\n0 1\n2 0\n"), ".#/#.", "open=0"},
    {LITERAL("2 0 7\n0 2 2\n"), ".##/#..", "open=2"},
    {LITERAL("[[0, 1, 5]]"), ".#.", "open=05"},
    {LITERAL("\xe2\x96\xa1\xe2\x96\xa0\n\xe2\x96\xa0\xe2\x96\xa1\n"), ".#/#.", "open=\xe2\x96\xa1"},
    {LITERAL("####\n#  #\n  ##\n"), "####/#..#/..##", "open= "},
    {LITERAL(" #\n# \n"), "#./.#", "open=#"},
    {LITERAL("type octile\nwidth 3\nheight 1\nmap\n.GT\n"), "##.", "open=T"},
    {LITERAL("ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n1 1 1 0 "
             "0 1 0 0 0 1\n1 1 0 1 1 0 1 1 1 1\n"),
     TALLER},
    {LITERAL("ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n1 1 1 0 "
             "0 1 0 0 0 1 1 1 0 1 1 0 1 1 1 1 \n"),
     TALLER},
    {LITERAL("ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value nan\n1.0 1.0 "
             "1.0 nan nan\n1.0 nan nan nan 1.0\n1.0 1.0 nan 1.0 1.0\nnan 1.0 1.0 1.0 1.0\n"),
     TALLER},
    {LITERAL("P1\n5 4\n0001101110\n0010010000\n"), TALLER},
    {LITERAL("P2\n# saved map\n5 4\n255\n254 254 254 205 205\n254 205 205 205 254\n254 254 205 254 "
             "254\n205 254 254 254 254\n"),
     TALLER},
    {LITERAL(
         "# Created by Octave\n# name: a\n# type: uint8 matrix\n# ndims: 2\n 4 5\n  1\n  1\n  1\n  "
         "0\n  1\n  0\n  1\n  1\n  1\n  0\n  0\n  1\n  0\n  0\n  1\n  1\n  0\n  1\n  1\n  1\n"),
     TALLER},
    {LITERAL("| a | b | c | d | e |\n|---|---|---|---|---|\n| 1 | 1 | 1 | 0 | 0 |\n| 1 | 0 | 0 | 0 "
             "| 1 |\n| 1 | 1 | 0 | 1 | 1 |\n| 0 | 1 | 1 | 1 | 1 |\n"),
     TALLER, "open=1"},
    {LITERAL("1|1|1|0|0\n1|0|0|0|1\n1|1|0|1|1\n0|1|1|1|1\n"), TALLER, "open=1"},
    {LITERAL("1,00;1,00;1,00;0,00;0,00\n1,00;0,00;0,00;0,00;1,00\n1,00;1,00;0,00;1,00;1,00\n0,00;1,"
             "00;1,00;1,00;1,00\n"),
     TALLER},
    {LITERAL("\"1,00\",\"1,00\",\"1,00\",\"0,00\",\"0,00\"\n\"1,00\",\"0,00\",\"0,00\",\"0,00\","
             "\"1,00\"\n\"1,00\",\"1,00\",\"0,00\",\"1,00\",\"1,00\"\n\"0,00\",\"1,00\",\"1,00\","
             "\"1,00\",\"1,00\"\n"),
     TALLER, "open=1"},
    {LITERAL("VRAI;VRAI;VRAI;FAUX;FAUX\nVRAI;FAUX;FAUX;FAUX;VRAI\nVRAI;VRAI;FAUX;VRAI;VRAI\nFAUX;"
             "VRAI;VRAI;VRAI;VRAI\n"),
     TALLER, "open=1"},
    {LITERAL("[\"...##\\n\", \".###.\\n\", \"..#..\\n\", \"#....\\n\", \"\"]"), TALLER},
    {LITERAL("12,12,12,-1,-1\n12,-1,-1,-1,12\n12,12,-1,12,12\n-1,12,12,12,12\n"), TALLER,
     "open_values=12"},
    {LITERAL("{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 5, \"height\": 4, "
             "\"tilewidth\": 16, \"tileheight\": 16, \"tilesets\": [], \"layers\": [{\"type\": "
             "\"tilelayer\", \"name\": \"floor\", \"width\": 5, \"height\": 4, \"data\": [13, 13, "
             "13, 2, 2, 13, 2, 2, 2, 13, 13, 13, 2, 13, 13, 2, 13, 13, 13, 13]}]}"),
     TALLER, "open_values=13"},
    {LITERAL("255,255,255,0,0\n255,0,0,0,255\n255,255,0,255,255\n0,255,255,255,255\n"), TALLER,
     "open_values=128..255"},
    {LITERAL("P1\n3 3\n0 0 0\n0 1 1\n0 1 1\n"), ".../.##/.##"},
    {LITERAL("    \n ## \n    \n"), "..../.##./....", "open= "},
    {LITERAL("...\n   \n...\n"), ".../###/...", "open=."},
    {LITERAL("####\n#  ###\n# $@.#\n######\n"), "######/#..###/#....#/######", "open= .$@"},
    {LITERAL("1,0;0,0\n1,0;1,0\n"), ".#/.."},
    {LITERAL("1,00;0,00\n"), ".#"},
    {LITERAL("1,0\t0,0\n0,0\t1,0\n"), ".#/#."},
    {LITERAL("1,\t0\n0,\t1\n"), ".#/#."},
    {LITERAL("0.1e1 +1 10e-1 -0.0 .0\n"), "...##"},
    {LITERAL("WAHR;FALSCH\nfalsch;wahr\n"), ".#/#."},
    {LITERAL("\"a, b\",c\n1,0\n"), ".#"},
    {LITERAL("3\nG.G\n#G#\n"), "G.G/#G#"},
    {LITERAL("2\n..#\n#..\n"), "..#/#.."},
    {LITERAL("0\n#\n"), "#"},
    {LITERAL("P1\n1,0\n"), ".#"},
    {LITERAL("scale=2\n1,0\n"), ".#"},
    {LITERAL("Floor (1)\n1 2\n1 0\n"), ".#"},
    {LITERAL("My board\n1 1 1\n"), "."},
    {LITERAL("\ufeffP1 # a plan\r\n2 1\r\n0 1\r\n"), ".#"},
    {LITERAL("NROWS 1\nNCOLS 3\ncellsize 5\n1 -9999 0\n"), ".##"},
    {LITERAL("ncols 9\nnrows 1\nNODATA_value 1\n1 1 1 1 1 0 0 0 0\n"), "#########"},
    {LITERAL("ncols 2\nnrows 1\nNODATA_value -3.40282e+38\n-3.4028234663852886e+38 1\n"), "#."},
    {LITERAL("ncols 3\nnrows 1\nNODATA_value 0\n0.0 7 -5\n"), "#..", "open_values=-9..9"},
    {LITERAL("north: 2\nsouth: 0\nrows: 2\ncols: 2\n1 * 0 1\n"), ".#/#."},
    {LITERAL("# name: a\n# type: matrix\n# rows: 2\n# columns: 3\n 1 1 0\n 0 1 1\n\n\n"),
     "..#/#.."},
    {LITERAL("-1,3,0.5,nan,7\n"), "..##.", "open_values=-1, 3,6.5..7"},
    {LITERAL("12 5\n5 12\n7 7\n"), ".#/#./##", "open_values=12"},
    {LITERAL("12\n5\n"), "./#", "open_values=12"},
    {LITERAL("2 2\n12 5\n5 12\n"), ".#/#.", "open_values=12"},
    {LITERAL("1,3\n12,5,12\n"), ".#.", "open_values=12"},
    {LITERAL("{\"grid\": [[3, 4, 9]], \"open_values\": [3, \"8..9\"]}"), ".#."},
    {LITERAL(
         "{\"type\":\"map\",\"layers\":[{\"type\":\"objectgroup\"},{\"type\":\"group\",\"layers\":["
         "{\"type\":\"tilelayer\",\"width\":2,\"height\":1,\"data\":[2147483653,0]}]}]}"),
     ".#", "open_values=5"},
    {LITERAL("{\"grid\": "
             "{\"type\":\"map\",\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":1,"
             "\"data\":[0,1]}]}}"),
     "#."},
    {LITERAL("[\"# #\", \"#\"]"), "#.#/###", "open= "},
    {LITERAL("\n   \n"), "...", "open= "},
    {LITERAL("  ..\n  \n  ..\n"), "../..", "open=."},
    {LITERAL("  ..\n    \n  ..\n"), "../##/..", "open=."},
    {LITERAL("|..|..|\n|..|..|\n"), "#..#..#/#..#..#", "open=."},
    {LITERAL("## ##\n## ##\n"), "..#../..#..", "open=#"},
    {LITERAL("2 4\n||||\n.||.\n"), "####/.##.", "open=."},
    {LITERAL("+-+\n|.|\n+-+\n"), "###/#.#/###", "open=."},
    {LITERAL(".....\n.###.\n.#.#.\n.###.\n"), "#####/#####/##.##/#####", "outside=remove"},
    {LITERAL("..#.\n###.\n.##.\n"), "..#./###./###.", "min_part=2"},
    {PACKED("", "AQAAAAAAAAABAACAAQAAAAEAAAABAAAA"), ".#./..."},
    {PACKED("zlib", "eJxjZIAARgaGBkYIDcYABtgAhg=="), ".#./..."},
    {PACKED("gzip", "H4sIAAAAAAACA2NkgABGBoYGRggNxgAVMFXDGAAAAA=="), ".#./..."},
    {GROUND_AND_WALLS, ".#./.#.", "layer=walls&open_values=0"},
    {GROUND_AND_WALLS, ".../...", "layer=ground"},
    {LITERAL("\"west\nwing\",\"24\"\" dome; north\",east\n1,0,1\n"), ".#."},
    {LITERAL("\"a\n1,1,1\nb\",c,d\n1,0,1\n"), ".#."},
    {LITERAL("24\" plan\n1,0,1\n\"0\",1,1\n"), ".#./#.."},
    {LITERAL("2.5 3\n1.5 inf\n-Infinity 0\n"), "../.#/#.", "open_values=0..5"},
    {ESRI_ROW("NODATA_value -9999.8999999999996362", " 1.0 -9999.900390625 1"), ".#."},
    {ESRI_ROW("NODATA_value -9999.9", "1.0 -9999.900390625 1"), ".#.", "open_values=-99999..5"},
    {ESRI_ROW("cellsize 1", "0 0.10000000149011611938 0.2"), "..#", "open_values=0..0.1"},
    {ESRI_ROW("cellsize 1", "16777216 16777217 0"), "#.#", "open_values=16777217"},
    {ESRI_ROW("dx 10\ndy 30", "1 0 1"), ".#."},
    {ESRI_ROW("dx 30.1\ndy 30", "1 0 1"), ".#.", "spacing=2"},
};

START_TEST(each_form_is_read)
{
    for (size_t i = 0; i < COUNT_OF(readable); i++) {
        const char *body = readable[i].body.start;
        call *call = finished(new_call(GUARDIANS, readable[i].query, readable[i].body));
        ck_assert_msg(!call->error.code, "%s is refused: %s", body, call->error.detail);
        char *board = board_text(board_of(call)->cells, board_of(call)->pins);
        ck_assert_msg(!strcmp(board, readable[i].board), "%s is read as %s", body, board);
        free(board);
        free_call(call);
    }
}
END_TEST

static const struct {
    span body;
    const char *detail, *query;
} refused[] = {
    {LITERAL(" \n"), "empty"},
    {LITERAL("2 3\n1 1 1\n1 1\n"),
     "line 3, column 4: too few numbers for a 2 x 3 board: expected 6, found 5"},
    {LITERAL("2 2\n1 1\n1 1\n0\n"),
     "line 4, column 1: too many numbers for a 2 x 2 board: expected 4, found 5"},
    {LITERAL("4000 4000\n1\n"), "expected 16000000, found 1"},
    {LITERAL("2 3\n1 1\n1 1\n1 1\n"), "look swapped"},
    {LITERAL("2 3\n..\n..\n..\n"), "look swapped"},
    {LITERAL("2,3\n1,1\n1,1\n1,1\n"), "look swapped"},
    {LITERAL("3 2\n..\n..\n"), "the size says 3 rows of 2, but 2 rows of 2 follow"},
    {LITERAL("0 5\n"), "at least 1 row"},
    {LITERAL("-2 -2\n1 1 1 1\n"), "line 1, column 1"},
    {LITERAL("2 2\n1 1\n1 2\n"), "line 3, column 3: unknown value '2'"},
    {LITERAL("..\n...\n"), "line 2, column 3: this row has 3 characters, but the first has 2"},
    {LITERAL("..\n.*\n"), "line 2, column 2: unknown character '*'"},
    {LITERAL("..\n.*\n"), "open="},
    {LITERAL(".1\n"), "column 2: unknown character '1'"},
    {LITERAL("G\n1\n0\n"), "line 2, column 1"},
    {LITERAL(".\0.\n"), "'\\x00'"},
    {LITERAL(".\xff\n"), "'\\xFF'", "open=."},
    {LITERAL(".\xe2\x80\x8b.\n"), "<U+200B>"},
    {LITERAL(". # .\n# . #\n"), "separator", "open=."},
    {LITERAL("1,0,1\n1,,1\n"), "line 2, column 3: an empty cell"},
    {LITERAL("1,0,\n1,1,1\n"), "line 1, column 5: an empty cell"},
    {LITERAL("1\t0\t1\n1\t\t1\n"), "line 2, column 3: an empty cell"},
    {LITERAL("1,0,1\n1,1\n"), "line 2, column 4: this row has 2 values, but the longest has 3"},
    {LITERAL("a,b\n1,0\n,\n1,1\n"), "line 3, column 1: an empty row"},
    {LITERAL("1,0,x,1\n1,1,1,1\n"), "line 1, column 5: unknown value 'x'"},
    {LITERAL("1,O\n1,1\n"), "typing error"},
    {LITERAL("nan nan\n1 1\n"), "'nan'"},
    {LITERAL("1,1\n1,0\ntotal,2\n"), "line 3, column 1: unknown value 'total'"},
    {LITERAL("a,b,c\n1,0,\n1,1,\n"), "line 2, column 5: an empty cell"},
    {LITERAL("a,b\n%,%\n1,1\n"), "line 2, column 1: unknown value '%'"},
    {LITERAL("yes,no\nno,no\n"), "line 1, column 1: unknown value 'yes'"},
    {LITERAL(",\n"), "no values"},
    {LITERAL("x,,x\n,x,x\n"), "separators", "open=x"},
    {LITERAL("\".\", \"#\"\n\"#\", \".\"\n"), "separators", "open=."},
    {LITERAL("  ##\n ##\n##\n"), "this row has 3 characters", "open=#"},
    {LITERAL("0,1\nTrue,False\n"), "numbered header"},
    {LITERAL("0\n1.0\n1.0\n"), "numbered header"},
    {LITERAL(",0,1\n0,1,1\n1,0,1\n"), "numbered header"},
    {LITERAL("   a  b\n0  1  1\n1  0  1\n"), "numbered index"},
    {LITERAL("Unnamed: 0,a\n0,1\n1,0\n"), "numbered index"},
    {LITERAL("a\n1.0\n\"\"\n1.0\n"), "line 3, column 1: an empty row"},
    {LITERAL("#REF!,#DIV/0!\n1,1\n"), "'#REF!'"},
    {LITERAL("X,X\n0,0\n"), "typing error", "open=0"},
    {LITERAL("[[1 1]\n [0 1]]"), "numpy.savetxt"},
    {LITERAL("[[\"G\"]]"), "unknown string 'G'"},
    {LITERAL("0.5,1\n"), "'0.5'"},
    {LITERAL("0,1,2\n1,1,1\n"), "numbered header"},
    {LITERAL("1 2 3\n1 1 1\n"), "numbered header", "open=1"},
    {LITERAL("0,1,0\n1,1,1\n2,0,0\n"), "numbered index", "open=1"},
    {LITERAL(",a,b\n0,1,0\n1,1,1\n"), "numbered index"},
    {LITERAL("type octile\nheight 2\nwidth 2\nmap\n..\n"), "the size says 2 rows"},
    {LITERAL("type octile\nheight 1\nheight 1\nmap\n.\n"), "line 3"},
    {LITERAL("type octile\nheight 1\nwidth 2\nmap\n.x\n"), "line 5, column 2"},
    {LITERAL("\x89PNG\r\n\x1a\n"), "PNG"},
    {LITERAL("\x1f\x8b\x08"), "gzip"},
    {LITERAL("PK\x03\x04"), "workbook"},
    {LITERAL("{\"grid\":\n [\"..\",]}"), "line 2, column 8: broken JSON"},
    {LITERAL("{\"grid\": [\"..\"], \"grid\": [\".\"]}"), "duplicate"},
    {LITERAL("[[1\0]]"), "NUL"},
    {LITERAL("[\"\xff\"]"), "broken JSON"},
    {LITERAL("[[99999999999999999999]]"), "broken JSON"},
    {LITERAL("[[4294967297]]"), "'4294967297'"},
    {LITERAL("{}"), "no member grid"},
    {LITERAL("[]"), "array of rows"},
    {LITERAL("[\"..\", \".\"]"), "row 2 has 1 cell,"},
    {LITERAL("[\"..\", [1, 1]]"), "row 2 is not a string"},
    {LITERAL("[\"..\", \".x\"]"), "row 2, column 2: unknown character 'x'"},
    {LITERAL("{\"grid\": [\"..\"], \"weights\": [[1]]}"),
     "weights: it has 1 row of 1, but the board has 1 of 2"},
    {LITERAL("{\"grid\": [\"..\"], \"weights\": [[1, 1000000001]]}"), "row 1, column 2"},
    {LITERAL("{\"grid\": [\"..\"], \"weights\": [[1.5, 1]]}"), "row 1, column 1"},
    {LITERAL("[\"1,1,1,0,0\", \"1,0,0,0,1\", \"1,1,0,1,1\", \"0,1,1,1,1\"]"), "separators",
     "open=1"},
    {LITERAL("\"[\\\"...##\\\", \\\".###.\\\", \\\"..#..\\\", \\\"#....\\\"]\"\n"), "only once",
     "open=."},
    {LITERAL("1,1,1,0,0;1,0,0,0,1;1,1,0,1,1;0,1,1,1,1\n"), "MATLAB", "open=1"},
    {LITERAL("ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n1 1 1 0 "
             "0\n1 0 0 0 1\n1 1 0 1 1\n"),
     "expected 20, found 15"},
    {LITERAL("a b c\n1 1 1\n"), "column names"},
    {LITERAL("1,-0.1e1\n1,1\n"), "'-1'"},
    {LITERAL("0 255 0\n128 255 0\n"), "line 1, column 3: unknown values '255', '128'"},
    {LITERAL("[[1, 7]]"), "open_values="},
    {LITERAL("9,8,7,6,5,4,3,2,-1\n"), "'2', ..."},
    {LITERAL("1,0\n"), "open_values must be", "open_values=3..1"},
    {LITERAL("1,0\n"), "open_values must be", "open_values=0...5"},
    {LITERAL("1,0\n"), "not both", "open=1&open_values=1"},
    {LITERAL("[\"..#\"]"), "name a drawing's cells with open", "open_values=1"},
    {LITERAL("12,x,12\n12,12,12\n"), "typing error", "open_values=12"},
    {LITERAL("2 2\n12 5\n"), "the size says 2 rows", "open_values=12"},
    {LITERAL("..\n"), "this request has none", "cell=10"},
    {LITERAL("..\n"), "invert applies only", "invert=1"},
    {LITERAL("P1 1 1 0\n"), "use threshold", "open=0"},
    {LITERAL("G.\n"), "pinned guardian", "outside=remove"},
    {LITERAL("5\nG.\n"), "neither the number of guardians"},
    {LITERAL("row,column,pinned\n0,0,0\n1,1,0\n"), "pins or start"},
    {LITERAL("IMPOSSIBLE\n"), "no map", "open=#"},
    {LITERAL("{\"possible\": false, \"h\": 1}"), "impossible"},
    {LITERAL("{\"guardians\": 1, \"h\": 2, \"grid\": [\"G.\"]}"), "h is 2"},
    {LITERAL("{\"guardians\": 1, \"grid\": [\"G.\"], \"raduis\": 2}"),
     "unknown parameter 'raduis'"},
    {LITERAL("{\"type\": \"FeatureCollection\", \"features\": []}"), "GeoJSON"},
    {LITERAL("     [,1] [,2]\n[1,]    1    0\n"), "as R prints"},
    {LITERAL("     a b\n[1,] 1 0\n"), "as R prints", "open=1"},
    {LITERAL("[1 0; 0 1]"), "MATLAB"},
    {LITERAL("[1,0;0,1]"), "MATLAB"},
    {LITERAL("1 0;0 1\n"), "MATLAB"},
    {LITERAL("A = [1 0\n     0 1];\n"), "as a program", "open=1"},
    {LITERAL("array([[1, 0],\n       [0, 1]])\n"), "as a program"},
    {LITERAL("((1,0),(0,1))\n"), "as a program", "open=1"},
    {LITERAL("board=1%2C0%0A0%2C1"), "web form"},
    {LITERAL("grid=1 0\n0 1\n"), "web form"},
    {LITERAL("...## .###. ..#..\n"), "PowerShell", "open=."},
    {LITERAL("1,0,1 0,1,1"), "PowerShell"},
    {LITERAL("2 3 110 011"), "PowerShell"},
    {LITERAL("..#\\n#..\n"), "\\n", "open=."},
    {LITERAL("\"..#\",\n\"#..\",\n"), "quotes", "open=."},
    {LITERAL("yes,no\nno,yes\n"), "separators", "open=y"},
    {LITERAL("| . | # |\n|---|---|\n| # | . |\n"), "separators", "open=."},
    {LITERAL("{\"grid\": \"[[1,0],[0,1]]\"}"), "only once", "open=1"},
    {LITERAL("|1|0|\n|--|--|\n|0|1|\n"), "Markdown"},
    {LITERAL("|  | a |\n|--|---|\n| 0 | 1 |\n| 1 | 1 |\n"), "numbered index"},
    {LITERAL("Level 1\n####\n#  #\n"), "title or a comment", "open= "},
    {LITERAL("[\"..\", \"\", \"..\"]"), "row 2 has 0 cells"},
    {LITERAL("[\"..\\n..\"]"), "line end inside"},
    {LITERAL("ncols 2\ncellsize 1\n1 1\n"), "both nrows and ncols"},
    {LITERAL("ncols 2\nnrows 1\n1 1 1\n"), "too many"},
    {LITERAL("ncols 2\nncols 1\n1 1\n"), "each side once"},
    {LITERAL("# name: a\n# type: sparse matrix\n# rows: 1\n# columns: 1\n1 1 1\n"),
     "'sparse matrix'"},
    {LITERAL("# name: a\n# type: matrix\n# ndims: 3\n1 1 1\n1\n"), "two dimensions"},
    {LITERAL("# name: a\n# type: matrix\n# rows: 1\n# columns: 1\n1\n# name: b\n"),
     "second variable"},
    {LITERAL("%%MatrixMarket matrix array integer general\n2 2\n1\n1\n0\n1\n"), "Matrix Market"},
    {LITERAL("{\"type\":\"map\",\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":1,"
             "\"data\":[1,2]}]}"),
     "open_values="},
    {LITERAL("{\"type\":\"map\",\"layers\":[{\"type\":\"tilelayer\",\"width\":2,\"height\":2,"
             "\"data\":[1,1]}]}"),
     "has 2 tiles"},
    {LITERAL("{\"type\":\"map\",\"layers\":[{\"type\":\"tilelayer\",\"compression\":\"zstd\"}]}"),
     "Tile Layer Format"},
    {LITERAL("{\"type\":\"map\",\"layers\":[{\"type\":\"tilelayer\",\"chunks\":[]}]}"), "infinite"},
    {LITERAL("{\"type\":\"map\",\"layers\":[]}"), "no tile layer"},
    {LITERAL("{\"type\":\"map\",\"orientation\":\"hexagonal\",\"layers\":[]}"), "hexagonal"},
    {LITERAL("%PDF-1.7"), "pdftoppm"},
    {LITERAL("RIFF....WEBPVP8 "), "dwebp"},
    {LITERAL("II*\0"), "this TIFF is cut short"},
    {LITERAL("<?xml version=\"1.0\"?>\n<svg/>\n"), "rsvg-convert", "open=."},
    {LITERAL("<?xml version=\"1.0\"?>\n<map/>\n"), ".tmj"},
    {LITERAL("\xff\xfe.\0\0\xd8.\0"), "UTF-16 text is broken at byte 5"},
    {PACKED("", "AQAAAAAAAAABAACAAQAAAAEAAAA="), "has fewer tiles"},
    {PACKED("", "AQ*A"), "not base64"},
    {PACKED("zlib", "eJxjZIAARgaGBkYIzQAABMAAhQ=="), "has fewer tiles"},
    {PACKED("zlib", "eJxjZIAARgaGBkYIDcYgAAAI8ACG"), "has more tiles"},
    {PACKED("zlib", "eJxjZIAARgaGBkYIDcYABg=="), "cut short or corrupt"},
    {PACKED("zlib", "eJxjZIAARgaGBkYIDcYABtgAhw=="), "cut short or corrupt"},
    {GROUND_AND_WALLS, "tile layers 'ground', 'walls'; choose one with layer="},
    {GROUND_AND_WALLS, "layer is 'roof'", "layer=roof"},
    {GROUND_AND_WALLS, "flip bits", "layer=walls&open_values=2147483649"},
    {TILED(TILES("a", "\"data\":[]") "," TILES("a", "\"data\":[]")), "rename", "layer=a"},
    {LITERAL("1,0\n"), "layer applies only to a Tiled map", "layer=a"},
    {LITERAL("a,b,note\n5,6,ok\n7,8,\n"), "line 2, column 5: unknown value 'ok'", "open_values=5"},
    {LITERAL("1,0,ok,fine\n1,1,,\n"), "line 1, column 5: unknown value 'ok'"},
    {LITERAL("name,Column,Row\nhall,0,1\n"), "a list of guardians"},
    {ESRI_ROW("dx 10\ndy 30", "1 0 1"), "not square", "goal=fewest&radius=2"},
    {LITERAL("north: 9\nsouth: 0\neast: 9\nwest: 0\nrows: 1\ncols: 3\n1 * 1\n"), "/coverage",
     "spacing=2"},
    {LITERAL("999\r\nmade by hand\r\n  0\r\nSECTION\r\n  2\r\nHEADER\r\n"), "ogr2ogr"},
    {LITERAL("AutoCAD Binary DXF\r\n\x1a\0"), "a DXF drawing"},
    {LITERAL("# saved\nresolution: 0.05\nimage: map.pgm\n"), "the YAML of a ROS map"},
    {LITERAL("{\"header\":{},\"info\":{\"width\":1,\"height\":1},\"data\":[0]}"), "OccupancyGrid"},
    {LITERAL("{\"op\":\"publish\",\"msg\":{\"info\":{\"width\":1},\"data\":[0]}}"), "map_saver"},
    {LITERAL("info:\n  map_load_time:\n    sec: 0\n  resolution: 0.05\ndata:\n- 0\n"),
     "OccupancyGrid"},
};

START_TEST(each_fault_is_named)
{
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        call *call = finished(new_call(GUARDIANS, refused[i].query, refused[i].body));
        assert_contains(call->error.detail, refused[i].detail);
        ck_assert_uint_eq(error_kinds[call->error.code].status, 400);
        free_call(call);
    }
}
END_TEST

static const struct {
    const operation *operation;
    error_code code;
    const char *body;
} web_forms[] = {
    {GUARDIANS, LINE_ENDS_MISSING, "...##.###...#.."},
    {GUARDIANS, LINE_ENDS_MISSING, "3 51 1 1 0 01 0 0 0 11 1 0 1 1"},
    {GUARDIANS, LINE_ENDS_MISSING, "9000 90001 1"},
    {GUARDIANS, LINE_ENDS_MISSING, "1,0,1"},
    {GUARDIANS, LINE_ENDS_MISSING, "\x89PNG\x1a"},
    {GUARDIANS, INVALID_BOARD, "plan=..%23"},
    {GUARDIANS, NO_ERROR, "...##\n"},
    {GUARDIANS, NO_ERROR, "1 2 1 0"},
    {GUARDIANS, NO_ERROR, "[\"..\"]"},
    {CHECK_GUARDIANS, LINE_ENDS_MISSING, "1G."},
    {CHECK_ISLANDS, LINE_ENDS_MISSING, "#..#"},
};

START_TEST(stripped_line_ends_are_never_guessed)
{
    call *call = new_call(web_forms[_i].operation, "", span_of(web_forms[_i].body));
    call->request.labelled_as_form = true;
    ck_assert_int_eq(finished(call)->error.code, web_forms[_i].code);
    free_call(call);
}
END_TEST

/* The fast path reads four cells at once, so every width and both endings matter. */
START_TEST(random_boards_survive_king_in_and_the_reply)
{
    uint64_t random = 1;
    for (int width = 1; width <= 200; width++) {
        gw_grid *cells = sprinkled_board(2 + width % 3, width, 40, &random);
        char *text = king_in(cells);
        call *first = finished(
            new_call(GUARDIANS, "format=text", span_from(text, strlen(text) - (size_t)width % 2)));
        ck_assert(same_grids(board_of(first)->cells, cells));
        call *second = run_call(GUARDIANS, "format=text", strchr(first->reply.data, '\n'));
        ck_assert(same_grids(board_of(second)->cells, cells));
        ck_assert_str_eq(second->reply.data, first->reply.data);
        free_call(first);
        free_call(second);
        free(text);
        gw_grid_free(cells);
    }
}
END_TEST

START_TEST(a_map_is_a_board)
{
    call *map = run_call(ISLANDS, "h=30&w=70&k=5&format=text", NULL);
    call *board = run_call(GUARDIANS, "open=#", map->reply.data);
    ck_assert(same_grids(board_of(board)->cells, land_of(map)));
    free_call(map);
    free_call(board);
}
END_TEST

START_TEST(geojson_is_given_to_those_who_ask_for_it)
{
    ck_assert_int_eq(negotiate(ISLANDS->format, span_of("application/geo+json")), FORMAT_GEOJSON);
    ck_assert_int_eq(negotiate(ISLANDS->format, span_of("application/*")), FORMAT_JSON);
}
END_TEST

/* With the first line's indent measured again for each row, this would take many minutes. */
START_TEST(a_deep_indent_is_measured_once)
{
    enum { INDENT = 4000000, LENGTH = INDENT + 120000 };
    char *body = malloc(LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        body[i] = " .\n"[i < INDENT ? 0 : 1 + i % 2];
    call *call = finished(new_call(GUARDIANS, "open=.", span_from(body, LENGTH)));
    ck_assert_int_eq(call->error.code, TOO_MANY_CELLS);
    free_call(call);
    free(body);
}
END_TEST

void add_forms_tests(TCase *tests)
{
    tcase_add_test(tests, each_form_is_read);
    tcase_add_test(tests, each_fault_is_named);
    ADD_TABLE(tests, stripped_line_ends_are_never_guessed, web_forms);
    tcase_add_test(tests, random_boards_survive_king_in_and_the_reply);
    tcase_add_test(tests, a_map_is_a_board);
    tcase_add_test(tests, geojson_is_given_to_those_who_ask_for_it);
    tcase_add_test(tests, a_deep_indent_is_measured_once);
}
