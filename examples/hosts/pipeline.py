"""Finds the edges of a picture: gleba python pipeline.py PICTURE OUTPUT"""

import sys
from array import array

import gleba

gleba.eval("""
kernel edges(src: f32[,], dst: f32[,], gain: f32) {
  let x = global_id.x
  let y = global_id.y
  if x > 0 and y > 0 and x < src.shape[1] - 1 and y < src.shape[0] - 1 {
    dst[y, x] = min(gain * hypot(src[y, x + 1] - src[y, x - 1], src[y + 1, x] - src[y - 1, x]), 1.0)
  }
}
""")

if len(sys.argv) != 3:
    sys.exit("usage: gleba python pipeline.py PICTURE OUTPUT")

with gleba.load(sys.argv[1], gray=True, dtype=gleba.f32) as picture, gleba.zeros(picture.shape) as out:
    height, width = picture.shape
    gleba.edges(picture, out, 2.0, threads=(width, height))
    rows = array("f", [0]) * height
    out.sum(axis=1).read_into(rows)
    gleba.save(sys.argv[2], out)

print(f"{width} x {height}, the busiest row is {rows.index(max(rows))}")
