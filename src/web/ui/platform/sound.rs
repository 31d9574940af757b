//! A synthesised "hee": a buzz that rises and falls, through the formants of the vowel e.

use std::cell::OnceCell;

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, BiquadFilterType, OscillatorType};

const FORMANTS: [f32; 3] = [480.0, 1_950.0, 2_600.0];
const PITCHES: [f32; 6] = [150.0, 235.0, 125.0, 270.0, 185.0, 210.0];
const SECONDS: f64 = 0.42;

thread_local!(static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() });

/// Each panelist has a voice. Stays silent where the browser has no audio.
pub fn hee(voice: usize) {
    AUDIO.with(|audio| {
        let audio = audio.get_or_init(|| AudioContext::new().ok());
        audio.as_ref().map(|audio| play(audio, PITCHES[voice % PITCHES.len()]))
    });
}

fn play(audio: &AudioContext, pitch: f32) -> Result<(), JsValue> {
    let _ = audio.resume()?;
    let (now, buzz, volume) = (audio.current_time(), audio.create_oscillator()?, audio.create_gain()?);
    buzz.set_type(OscillatorType::Sawtooth);
    for (at, lift, loudness) in [(0.0, 0.9, 0.0), (0.15, 1.0, 0.5), (0.55, 1.3, 0.45), (1.0, 1.15, 0.0)] {
        for (parameter, value) in [(buzz.frequency(), pitch * lift), (volume.gain(), loudness)] {
            if at == 0.0 {
                parameter.set_value_at_time(value, now)?
            } else {
                parameter.linear_ramp_to_value_at_time(value, now + at * SECONDS)?
            };
        }
    }
    for frequency in FORMANTS {
        let formant = audio.create_biquad_filter()?;
        formant.set_type(BiquadFilterType::Bandpass);
        formant.frequency().set_value(frequency);
        formant.q().set_value(7.0);
        buzz.connect_with_audio_node(&formant)?.connect_with_audio_node(&volume)?;
    }
    volume.connect_with_audio_node(&audio.destination())?;
    buzz.start()?;
    buzz.stop_with_when(now + SECONDS)
}
