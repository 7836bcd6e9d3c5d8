// stdin: id \t voice json \t loudness \t text
use rw_voice::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    std::fs::create_dir_all(&a[2]).unwrap();
    if a[1] == "sounds" {
        for e in Effect::ALL {
            std::fs::write(format!("{}/e_{e:?}.wav", a[2]), e.wav()).unwrap();
        }
        for e in Room::all() {
            std::fs::write(format!("{}/r_{e:?}.wav", a[2]), e.wav()).unwrap();
        }
        return;
    }
    let c = tempfile::tempdir().unwrap();
    let s = Speaker::new(
        c.path(),
        if a[1] == "draft" { Voices::Draft } else { Voices::Natural(a[1].clone().into()) },
    );
    for l in std::io::stdin().lines() {
        let l = l.unwrap();
        let f: Vec<&str> = l.split('\t').collect();
        let line = Line {
            loudness: serde_json::from_str(&format!("\"{}\"", f[2])).unwrap(),
            language: Language::of(f[3]),
            ..Line::new(f[3], serde_json::from_str(f[1]).unwrap())
        };
        let sp = s.speak(&line).unwrap();
        std::fs::write(format!("{}/{}.wav", a[2], f[0]), sp.clip.wav().unwrap()).unwrap();
        std::fs::write(
            format!("{}/{}.json", a[2], f[0]),
            serde_json::to_string(&(f[3], &sp.timing, estimate(&line).seconds)).unwrap(),
        )
        .unwrap();
        let st = std::fs::read_to_string("/proc/self/status").unwrap();
        println!(
            "{} {:.2}s est {:.2} {:?} {:?}",
            f[0],
            sp.timing.seconds,
            estimate(&line).seconds,
            sp.fallback,
            st.lines()
                .filter(|l| l.starts_with("VmHWM") || l.starts_with("VmRSS"))
                .map(|l| l.split_whitespace().nth(1).unwrap())
                .collect::<Vec<_>>()
        );
    }
}
