//! What the panel says of a score.

use crate::score::{Doubt, Score};

/// From here up, a score is celebrated.
pub const GEM: u8 = 90;

pub struct Band {
    pub title: String,
    pub reaction: String,
}

pub fn of(score: &Score) -> Band {
    let (title, reaction) = match score.hee {
        None => (String::new(), say!("On the scale of your own data.", "あなたのデータの尺度での予測です。")),
        Some(GEM..) => {
            (say!("Legendary!", "殿堂入り！"), say!("The whole studio is on its feet.", "スタジオ、総立ちです。"))
        }
        Some(80..) => {
            (say!("Showstopper", "とっておき"), say!("They can't stop pressing.", "ボタンを押す手が止まりません。"))
        }
        Some(65..) => (
            say!("Worth retelling", "明日話したくなる"),
            say!("That one is going home with the judges.", "審査員も思わず身を乗り出しました。"),
        ),
        Some(50..) => {
            (say!("Nice to know", "なるほど"), say!("Nods all round.", "うんうん、と5人ともうなずいています。"))
        }
        Some(30..) => {
            (say!("Mild surprise", "ふーん"), say!("A polite press or two.", "おつきあいで少しだけ押してくれました。"))
        }
        Some(_) => (
            say!("Crickets", "しーん…"),
            say!("The judges are waiting for the surprise.", "審査員は、続きを待っているようです。"),
        ),
    };
    let doubt = score.doubt.map(|doubt| match doubt {
        Doubt::Plain => {
            say!("That sounds more like small talk than trivia.", "トリビアというより、ふだんの会話に聞こえました。")
        }
        Doubt::Repeated => say!("That mostly repeats itself.", "同じ言葉のくり返しのようです。"),
        Doubt::Noise => say!("The judges could not make out a sentence.", "文として聞き取れませんでした。"),
    });
    Band { title, reaction: doubt.unwrap_or(reaction) }
}
