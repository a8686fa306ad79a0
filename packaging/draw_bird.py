"""A perched kingfisher, facing left, in a box of 380 x 390 units."""

import numpy as np
from drawing import Canvas, curve, gradient, leaf, oval, ramp, ribbon

FEET = (222, 322)


def bird(scale: float) -> Canvas:
    canvas = Canvas(round(380 * scale), round(390 * scale), scale)
    random = np.random.default_rng(3)
    _body(canvas, random)
    _wing(canvas)
    _head(canvas)
    # The low sun catches the breast and the crown.
    canvas.fill(ribbon(curve("126,112 128,160 130,215 176,276"), 2, 9, 8, 0), "#ffe7b0", 0.75, 2.5, inside=True)
    canvas.fill(ribbon(curve("112,60 126,24 170,6 214,28"), 2, 7, 0), "#c8fff4", 0.75, 2, inside=True)
    return canvas


def _body(canvas: Canvas, random: np.random.Generator) -> None:
    for x in (204.0, 234.0):
        canvas.fill(ribbon(curve(f"{x + 8},292 {x + 6},304 {x + 2},312 {x},322"), 8, 6), "#d8321e")
        for toe in (-7, 0, 7):
            spine = curve(f"{x},318 {x + toe},318 {x + toe * 1.4},326 {x + toe * 1.2},333")
            canvas.fill(ribbon(spine, 6, 5, 2), "#f2502a")
    tail = "282,284 298,322 318,356 334,378 344,382 358,374 360,364 348,330 336,296 322,262"
    canvas.fill(tail, gradient(310, 280, 350, 380, "#12b4e0", "#0f6fc0", "#123f8c"))
    canvas.fill(ribbon(curve("314,300 326,330 338,356 347,378"), 3, 2), "#0b2f6e", 0.7)
    body = "122,96 128,130 124,160 136,200 150,256 190,298 244,310 270,316 292,328 308,332 316,250 290,160 236,90"
    canvas.fill(body, gradient(125, 190, 255, 270, "#ffab2e", "#fb8412", "#e55f0c", "#b8420e"))
    for _ in range(130):
        y = random.uniform(140, 280)
        x = 132 + (y - 140) ** 2 / 330 + random.uniform(0, 62)
        shade = random.choice(["#ffc765", "#ffb347", "#d9560b"])
        canvas.fill(leaf(x, y, random.uniform(14, 28), 3.6, 1.5 - (y - 140) / 170), str(shade), 0.4, inside=True)
    canvas.fill(ribbon(curve("196,136 168,190 206,268 296,318"), 6, 18, 12), "#8a2c10", 0.5, 5, inside=True)


def _wing(canvas: Canvas) -> None:
    back = "226,84 262,108 292,160 310,210 322,244 334,284 338,318 300,290 240,200 210,120"
    canvas.fill(back, gradient(240, 100, 335, 310, "#0a9cc0", "#2ee6f0", "#5cf4f8", "#12b8ec"))
    wing = "204,126 172,156 184,216 222,258 250,288 290,314 322,328 306,260 290,170 244,116"
    canvas.fill(wing, gradient(190, 140, 310, 320, "#08a8b8", "#07809f", "#0d3a76"))
    for i in range(6):  # flight feathers
        feather = (204 + i * 12, 222 - i * 7, 160 - i * 9, 19, 0.75 + i * 0.088)
        canvas.fill(leaf(feather[0] - 1.5, feather[1] + 2, *feather[2:]), "#0a2c5e", 0.85)
        canvas.fill(leaf(*feather), gradient(220, 200, 320, 325, "#0aa9c4", "#0b7db2", "#12468e"))
    for row in range(4, -1, -1):  # coverts, each tipped with a spot
        for i in range(5):
            x, y = 190 + i * (10 + row * 1.1) + row**2 * 0.7, 146 + row * 17 - i * (5.5 - row * 0.2)
            length, angle = 32 + row * 4, 1.42 - row * 0.09 - i * 0.04
            canvas.fill(leaf(x, y + 3, length, 18, angle), "#07507c", 0.6)
            canvas.fill(leaf(x, y, length, 17, angle), ramp(row - i * 0.4, {-1: "#0fc0c8", 4: "#0792b4"}))
            tip = length * 0.72
            canvas.fill(oval(x + tip * np.cos(angle), y + tip * np.sin(angle), 3.6, 2.2, angle), "#9cfcf6", 0.9)


def _head(canvas: Canvas) -> None:
    head = "106,66 120,30 150,14 180,16 218,18 240,50 246,86 250,102 258,114 262,128 240,140 212,146 192,146"
    canvas.fill(head + " 160,130 124,108 106,66", gradient(150, 15, 215, 150, "#10c4cc", "#0793b4", "#0aaec0"))
    for row in range(4):  # the crown's barring
        for step in range(13 - row):
            turn = -2.55 + step * (0.185 + row * 0.014) + row % 2 * 0.08
            x, y = 176 + (60 - row * 8) * np.cos(turn), 84 + (62 - row * 9) * np.sin(turn)
            canvas.fill(oval(x, y, 3.4, 1.9, turn + 0.3), "#8cf8f4", 0.85, inside=True)
    throat = "110,90 130,98 156,116 180,142 160,150 140,148 127,152 126,128 122,108 110,90"
    canvas.fill(throat, gradient(120, 95, 150, 155, "#fffdf4", "#fff0d0", "#ffcf86"))
    cheek = "150,68 172,62 196,68 214,82 214,92 210,100 204,106 184,98 164,88 150,80"
    canvas.fill(cheek, gradient(150, 70, 210, 100, "#f26a0c", "#ff9a20"))
    canvas.fill("208,78 226,84 242,98 250,118 232,122 214,116 200,104 206,96 209,88 208,78", "#fffaf0")
    for i in range(6):  # feathers break the line between throat and breast
        canvas.fill(leaf(131 + i * 7, 138 - i * 1.2, 22 - i, 8, 1.5 - i * 0.04), "#ffd998", inside=True)
    for i in range(6):
        canvas.fill(leaf(138 + i * 11, 92 + i * 6.4, 9, 3.6, 0.6), "#7cf2f0", 0.8)
    canvas.fill(ribbon(curve("112,78 126,74 142,70 176,66"), 9, 14, 11, 0), "#10254a")
    canvas.fill("114,66 120,56 132,54 141,59 138,68 126,71 114,70", "#ff9420")
    canvas.fill("4,100 44,90 86,84 130,80 126,88 122,95 116,99 80,101 40,102 4,100", "#2a2036")
    canvas.fill("58,99 80,95 104,90 126,85 123,92 120,96 116,99 96,100 76,100 58,99", "#d8562a", 0.85)
    canvas.fill("2,99 36,84 74,70 108,62 116,68 122,74 134,81 90,85 44,92 2,99", "#1a1a34")
    canvas.fill(ribbon(curve("20,92 50,81 78,72 106,67"), 0, 3, 2), "#b8b0d0", 0.8)
    canvas.fill(oval(151, 67, 11.5), "#10254a")
    canvas.fill(oval(151, 67, 9), "#0a0812")
    canvas.fill(oval(147.5, 63.5, 3), "#ffffff")
