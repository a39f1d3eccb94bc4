package org.gleba.interop.gpu;

/** Launches a Gleba kernel that takes textures, with the copies of them that its code uses. */
public final class TextureLaunch {
    private final LoadedKernel kernel;

    /** The first of each texture's buffer numbers; see {@link org.gleba.interop.ir.build.TextureArray}. */
    private final int[] numbers;

    public TextureLaunch(LoadedKernel kernel, int[] numbers) {
        this.kernel = kernel;
        this.numbers = numbers;
    }

    /** As {@link LoadedKernel#launch}. It fills the textures' places among the buffers. */
    public void launch(Texture[] textures, Buffer[] buffers, long[] values, LaunchSize size, Stream stream) {
        DeviceContext context = kernel.context();
        context.enter();
        try {
            for (int i = 0; i < textures.length; i++) {
                Texture texture = textures[i];
                texture.requireUsableIn(context);
                int number = numbers[i] + 1;
                buffers[number] = kernel.uses(number) ? texture.image(false, stream).proxy : texture.outline();
            }
            // All images come first, since one texture may be both a sampled and a written argument.
            for (int i = 0; i < textures.length; i++) {
                int number = numbers[i];
                buffers[number] =
                        kernel.uses(number) ? textures[i].texels(kernel.writes(number), stream) : textures[i].outline();
            }
            kernel.launch(buffers, values, size, stream);
        } finally {
            context.exit();
        }
    }
}
