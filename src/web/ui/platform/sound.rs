//! A synthesised "hee": a buzz that rises and falls, through the formants of the vowel e.

use std::cell::{Cell, OnceCell};

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, BiquadFilterType, OscillatorType};

use super::property;

const FORMANTS: [f32; 3] = [480.0, 1_950.0, 2_600.0];
const PITCHES: [f32; 6] = [150.0, 235.0, 125.0, 270.0, 185.0, 210.0];
const SECONDS: f64 = 0.42;

/// A rising chord, for a gem.
const CHEER: [f32; 5] = [131.0, 165.0, 196.0, 262.0, 330.0];
const CHEER_STEP_SECONDS: f64 = 0.11;

thread_local! {
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static IS_ON: Cell<bool> = const { Cell::new(false) };
}

pub fn is_on() -> bool {
    IS_ON.get()
}

pub fn switch(is_on: bool) {
    IS_ON.set(is_on);
    // An iPhone's ring switch silences a page's sound, unless the page says that it plays what was asked for.
    let session = property(&gloo::utils::window().navigator(), "audioSession");
    let _ = js_sys::Reflect::set(&session, &"type".into(), &if is_on { "playback" } else { "auto" }.into());
}

/// Call it from a click: after a phone call or a locked screen, Safari resumes sound at no other time.
pub fn wake() {
    with_audio(|_| Ok(()));
}

/// Each panelist has a voice.
pub fn hee(voice: usize) {
    with_audio(|audio| play(audio, PITCHES[voice % PITCHES.len()], 0.0));
}

pub fn cheer() {
    for (step, pitch) in (0..).zip(CHEER) {
        with_audio(|audio| play(audio, pitch, f64::from(step) * CHEER_STEP_SECONDS));
    }
}

/// Stays silent if sound is off, or the browser has no audio.
fn with_audio(work: impl FnOnce(&AudioContext) -> Result<(), JsValue>) {
    AUDIO.with(|audio| {
        if is_on()
            && let Some(audio) = audio.get_or_init(|| AudioContext::new().ok())
        {
            let _ = audio.resume().and_then(|_| work(audio));
        }
    });
}

fn play(audio: &AudioContext, pitch: f32, delay: f64) -> Result<(), JsValue> {
    let (now, buzz, volume) = (audio.current_time() + delay, audio.create_oscillator()?, audio.create_gain()?);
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
    buzz.start_with_when(now)?;
    buzz.stop_with_when(now + SECONDS)
}
