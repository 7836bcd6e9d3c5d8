//! Kokoro 82M v1.0 (Apache-2.0): where its makers publish it, and exactly which files we use.

pub(crate) const HUB: &str = "https://huggingface.co";
pub(crate) const MODEL_IN_HUB: &str = "onnx-community/Kokoro-82M-v1.0-ONNX/resolve/main/onnx/model.onnx";

pub(crate) const REGISTRY: &str = "https://registry.npmjs.org";
pub(crate) const PACKAGE: &str = "kokoro-js";
pub(crate) const PACKAGE_FILE: &str = "kokoro-js-1.2.1.tgz";

pub(crate) struct Manifest {
    pub model: Pinned,
    pub voices: &'static [Pinned],
}

pub(crate) struct Pinned {
    /// Within the folder.
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

const fn voice(path: &'static str, sha256: &'static str) -> Pinned {
    Pinned { path, bytes: 522_240, sha256 }
}

pub(crate) const KOKORO: Manifest = Manifest {
    model: Pinned {
        path: "model.onnx",
        bytes: 325_532_232,
        sha256: "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
    },
    voices: &[
        voice("voices/af_alloy.bin", "c4a6b876047fd7fb472edf4ebd63cfac7c3b958a7cae7c106e8f038ca6308c45"),
        voice("voices/af_aoede.bin", "4a004c33430762e2461eedb2013fad808ef4ab3121f5300f554476caf58d8361"),
        voice("voices/af_bella.bin", "f69d836209b78eb8c66e75e3cda491e26ea838a3674257e9d4e5703cbaf55c8b"),
        voice("voices/af_heart.bin", "d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b"),
        voice("voices/af_kore.bin", "9be5221b6a941c04b561959b8ff0b06e809444dcc4ab7e75a7b23606f691819e"),
        voice("voices/af_sarah.bin", "4409fbc125afabacc615d94db5398d847006a737b0247d6892b7a9a0007a2f0a"),
        voice("voices/am_eric.bin", "e8b5be17edd1e3636901ce7598baafe2dc8dd8ff707a0c23bf9e461add7e2832"),
        voice("voices/am_fenrir.bin", "c27989f741f7ee34d273a39d8a595cc0837d35f5ced9a29b7cc162614616df43"),
        voice("voices/am_michael.bin", "1d1f21dd8da39c30705cd4c75d039d265e9bc4a2a93ed09bc9e1b1225eb95ba1"),
        voice("voices/am_onyx.bin", "da5d135b424164916d75a68ffb4c2abce3d7d5ccc82dd1ee6cf447ce286145e6"),
        voice("voices/am_puck.bin", "fcf73c989033e9233e0b98713eca600c8c74dcc1614b37009d5450ff4a2274a0"),
        voice("voices/bf_emma.bin", "669fe0647f9dd04fcab92f1439a40eeb4c8b4ab1f82e4996fe3d918ce4a63b73"),
        voice("voices/bf_isabella.bin", "3754352c4aaa46d17f27654ab7518d65b62ad6163a0f55a5f4330c2da2c4e94f"),
        voice("voices/bm_fable.bin", "f889083196807b4adb15e9204252165f503b8d33d3982e681c52443c49d798f1"),
        voice("voices/bm_george.bin", "c4b235a4c1f2cd3b939fed08b899ce9385638b763f7b73a59616c4fc9bd6c9bc"),
        voice("voices/bm_lewis.bin", "b8f671cef828c30e66fdf0b0756a76bba58f6bb3398cbbf27058642acbcedb97"),
    ],
};
