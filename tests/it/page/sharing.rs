use super::*;

browser_tests! {
    fn sharing_puts_the_text_in_the_address_and_editing_takes_it_out(engine) {
        let (visit, text) = (Visit::start(engine), "100% of A&B's #1 fans are \"odd\" + 変");
        let total = visit.ask(text);
        visit.click("#sharing .copy");
        let address = visit.wait("location.hash && location.href");
        visit.wait("$('#card')?.naturalWidth === 1200 && $('#card').src.startsWith('data:image/png')");
        visit.click("#save-card");
        assert!(visit.downloaded("hee.png").starts_with(b"\x89PNG"));
        let parameter = |host: &str, name: &str| visit.eval(&format!("new URL($('#sharing a[href*=\"{host}\"]').href).searchParams.get('{name}')"));
        assert_eq!(parameter("x.com", "url"), address);
        let line = parameter("line.me", "text").as_str().unwrap().to_owned();
        assert!(line.contains(text) && line.contains(&format!("{total} hee")) && line.ends_with(address.as_str().unwrap()));
        visit.visit(address.as_str().unwrap());
        visit.sees(".landed b", &total.to_string());
        assert_eq!(visit.eval("$('#trivia').value"), text);
        visit.keys("#trivia", "!");
        visit.wait("location.hash === ''");
    }

    fn the_card_says_it_all_and_goes_to_the_share_sheet_as_a_file() {
        let visit = Visit::prepare(Engine::Chromium);
        visit.before_each_page("navigator.canShare = () => true; navigator.share = async (data) => { window.shared = [data.text, data.files[0].type]; };
            window.drawn = []; const fill = CanvasRenderingContext2D.prototype.fillText;
            CanvasRenderingContext2D.prototype.fillText = function (...rest) { drawn.push(rest[0]); fill.apply(this, rest); };");
        visit.link(ENGLISH);
        visit.wait("$('#card') !== null");
        let drawn = visit.eval("drawn.join(' ')").as_str().unwrap().to_owned();
        let parts = [ENGLISH.to_owned(), format!("{} hee", visit.hee()), visit.sees(".title", ""), format!("{}/tools/hee", &visit.server.origin[7..])];
        assert_each(parts, |part| drawn.contains(part));
        visit.click("#sharing .share");
        let shared = visit.wait("window.shared");
        assert!(shared[0].as_str().unwrap().ends_with(&link::fragment(ENGLISH)) && shared[1] == "image/png");
    }

    fn a_challenge_takes_the_friends_score_first_and_invites_them_to_beat_it(engine) {
        let (visit, text) = (Visit::start(engine), text_scoring(50..65));
        let total = visit.ask(&text);
        let dare = "Object.fromEntries(new URL($('#dare a').href).searchParams)";
        let [message, address] = ["text", "url"].map(|part| visit.eval(dare)[part].as_str().unwrap().to_owned());
        assert!(!message.contains(&total.to_string()));
        visit.visit(&address);
        visit.sees("#challenge", &text);
        for _ in 0..3 {
            visit.click("#press");
        }
        assert!(visit.eval("$('#score b').textContent") == "?" && !visit.has("[data-hee]"));
        visit.click("#reveal");
        visit.sees(".beside", &format!("Five of you would give 15 hee. Hee's panel gave {total}."));
        visit.click("#take-on");
        visit.sees(".ask h2", &format!("beat {total} hee"));
        assert_eq!(visit.eval("[$('#trivia').value, location.hash]"), json!(["", ""]));
        visit.ask(&text_scoring(30..50));
        visit.sees(".beside", "still stands");
        visit.ask(&text_scoring(80..90));
        visit.sees(".beside", "You beat");
    }
}
