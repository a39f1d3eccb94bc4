// A launch, an upload and a download from JavaScript. Each prints: work seconds result

/** @type {gleba.Kernel} */
const saxpy = gleba.eval(`
  kernel saxpy(a: f32, x: f32[], y: f32[], n: i32) {
    let i = global_id.x
    if i < n { y[i] = a * x[i] + y[i] }
  }
  saxpy
`);
const context = gleba.context();

/** @param {number[]} times */
function median(times) {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** @param {() => void} work */
function seconds(work) {
  const start = gleba.now();
  work();
  return gleba.now() - start;
}

function launch() {
  const [n, bursts, calls] = [256, 3000, 500];
  const x = gleba.ones(n);
  const y = gleba.zeros(n);
  const burst = () => {
    for (let i = 0; i < calls; i++) {
      saxpy(2, x, y, n, { threads: n });
    }
  };
  const times = [];
  for (let round = 0; round < bursts; round++) {
    times.push(seconds(burst) / calls);
    context.sync();
  }
  console.log("launch", median(times.slice(bursts / 2)), y[n - 1] / bursts);
}

function transfers() {
  const [n, period, runs] = [2 ** 26, 1000, 9];
  const source = new Float32Array(n);
  source.set(Array.from({ length: period }, (_, i) => i));
  for (let filled = period; filled < n; filled *= 2) {
    source.set(source.subarray(0, Math.min(filled, n - filled)), filled);
  }

  let data = gleba.empty(0);
  const uploads = Array.from({ length: runs }, () => {
    data.close();
    return seconds(() => {
      data = gleba.buffer(source);
      context.sync();
    });
  });
  console.log("upload", median(uploads), data[n - 1]);

  const target = new Float32Array(n);
  const downloads = Array.from({ length: runs }, () => seconds(() => data.read_into(target)));
  console.log("download", median(downloads), target[n - 1]);
}

launch();
transfers();
