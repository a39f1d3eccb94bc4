// Finds the edges in a picture, and the row that has most of them.
//
//   gleba js examples/hosts/pipeline.js docs/raytracer.jpg edges.png

/** @type {gleba.Kernel} */
const edges = gleba.eval(`
  kernel edges(src: f32[,], dst: f32[,], gain: f32) {
    let x = global_id.x
    let y = global_id.y
    if x > 0 and y > 0 and x < src.shape[1] - 1 and y < src.shape[0] - 1 {
      dst[y, x] = min(gain * hypot(src[y, x + 1] - src[y, x - 1], src[y + 1, x] - src[y - 1, x]), 1.0)
    }
  }
  edges
`);

if (gleba.args.length !== 2) {
  console.error("usage: gleba js pipeline.js PICTURE OUTPUT");
  quit(2);
}
const [input, output] = gleba.args;

const picture = gleba.load(input, { gray: true, dtype: gleba.f32 });
const [height, width] = picture.shape;
const out = gleba.zeros(picture.shape);
edges(picture, out, 2, { threads: [width, height] });

const rows = out.sum({ axis: 1 }).read_into(new Float32Array(height));
const busiest = rows.indexOf(rows.reduce((a, b) => Math.max(a, b)));

gleba.save(output, out);
console.log(`${width} x ${height}, the busiest row is ${busiest}`);
