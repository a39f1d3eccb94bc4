"""Spreads heat over a plate with a Gleba kernel: on a NumPy array, and on a PyTorch tensor if that is installed."""

from importlib.util import find_spec

import gleba
import numpy as np

SIZE, STEPS = 256, 50

diffuse: gleba.Kernel = gleba.eval("""
    kernel diffuse(old: f32[,], new: f32[,]) {
      let x = global_id.x + 1
      let y = global_id.y + 1
      new[y, x] = 0.25 * (old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1])
    }
    diffuse
""")


def spread(plate: gleba.Buffer) -> None:
    """Changes the plate in place. Its edges keep their temperature."""
    with plate.copy() as other:
        for _ in range(STEPS // 2):
            diffuse(plate, other, threads=(SIZE - 2, SIZE - 2))
            diffuse(other, plate, threads=(SIZE - 2, SIZE - 2))


def main() -> None:
    start = np.zeros((SIZE, SIZE), np.float32)
    start[0] = 100
    want = start.copy()
    for _ in range(STEPS):
        want[1:-1, 1:-1] = 0.25 * (want[:-2, 1:-1] + want[2:, 1:-1] + want[1:-1, :-2] + want[1:-1, 2:])

    with gleba.buffer(start) as plate:
        spread(plate)
        np.testing.assert_allclose(np.asarray(plate), want, atol=1e-4)
        print(f"mean temperature {float(plate.mean()):.3f} on {plate.device.name}; NumPy agrees")

    if find_spec("torch"):
        import torch

        tensor = torch.tensor(start, device="cuda" if torch.cuda.is_available() else "cpu")
        with gleba.from_dlpack(tensor) as plate:
            spread(plate)
        np.testing.assert_allclose(tensor.cpu().numpy(), want, atol=1e-4)
        print(f"the same in a tensor on {tensor.device}, with no copy")


if __name__ == "__main__":
    main()
