"""Black on white everywhere. Engines misread or skip text on grey paper, shaded rows and dark bands."""

from collections.abc import Callable

import numpy as np

from broadsheet.ocr.picture import components, paper_level, runs_of
from broadsheet.ocr.words import Picture

WIDEST_STROKE = 6.0  # points: what is darker over a wider area is ground
DARK = 0.6  # of the paper's level
WHITE = 0.92  # of the ground's level; above it is only grain
GAMMA = 1.5  # darkens hairlines, which blur has made grey: without its bar, an e is a c
MIN_BAND = (30, 8)  # points, wide and high
MIN_BAND_FILL = 0.6
MIN_TEXT_SHARE = 0.005  # of a band
BAND_GRAIN = 25  # grey levels
MIN_LIGHT_TEXT = 80  # grey levels over its band, so that nothing faint is brought out of a black box


def whiten(picture: Picture, scale: float) -> Picture:
    """`scale` is pixels per point."""
    paper = paper_level(picture)
    if paper < 128:  # a slide or a negative
        picture, paper = 255 - picture, 255 - paper
    picture = _with_bands_inverted(picture, paper, scale)
    width = max(round(WIDEST_STROKE * scale), 3)
    ground = _spread(_spread(picture, width, np.maximum, 0), width, np.minimum, 1)
    levels = np.arange(256.0)
    grounds = np.where(levels < DARK * paper, paper, levels)[:, None]
    table = (255 * (levels / (WHITE * grounds)).clip(0, 1) ** GAMMA).astype(np.uint8)
    whitened: Picture = table[ground, picture]
    return whitened


def _spread(picture: Picture, width: int, pick: Callable[..., Picture], lean: int) -> Picture:
    """The extreme of the square around each pixel. A square of even width leans one way, then the other."""
    before = (width - lean) // 2
    picture = np.pad(picture, (before, width - 1 - before), "edge")
    for _ in range(2):
        covered = 1
        while covered < width:
            step = min(covered, width - covered)
            picture = pick(picture[step:], picture[:-step])
            covered += step
        picture = picture.T
    return picture


def _on_band(level: int, paper: int) -> Picture:
    """A table that makes the band's level paper, and what stands out from it either way ink."""
    away = np.arange(256.0) - level
    room = np.where(away > 0, paper - level, level).clip(MIN_LIGHT_TEXT)
    table: Picture = (paper * (1 - ((abs(away) - BAND_GRAIN) / (room - BAND_GRAIN)).clip(0, 1))).astype(np.uint8)
    return table


def _with_bands_inverted(picture: Picture, paper: int, scale: float) -> Picture:
    step = max(round(scale), 1)
    coarse = picture[::step, ::step]
    dark = coarse < DARK * paper
    solid = dark & np.roll(dark, 1, 0) & np.roll(dark, 1, 1)  # parts a band from the rules that touch it
    boxes, areas = components(*runs_of(solid))
    sizes = boxes[:, 2:] - boxes[:, :2]
    result = picture.copy()
    for x0, top, x1, bottom in boxes[(sizes >= MIN_BAND).all(axis=1) & (areas >= MIN_BAND_FILL * sizes.prod(axis=1))]:
        band = coarse[top:bottom, x0:x1].astype(np.intp)
        level = int(np.median(band))
        if (abs(band - level) < BAND_GRAIN).mean() >= MIN_BAND_FILL and (
            band > level + MIN_LIGHT_TEXT
        ).mean() > MIN_TEXT_SHARE:
            inside = np.s_[top * step : (bottom - 1) * step, x0 * step : (x1 - 1) * step]
            result[max(top - 2, 0) * step : (bottom + 1) * step, max(x0 - 2, 0) * step : (x1 + 1) * step] = paper
            result[inside] = _on_band(level, paper)[picture[inside]]
    return result
