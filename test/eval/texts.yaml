# Model-written texts, played against the sample: `npm run eval`, or `npm run eval -- --live` for the model.
data: sample
always:
  contains: '/\w/'
  gsm: true
  maxLength: 1600
  notWarnings: [draft-rejected, model-unavailable]
  lacks:
    # Markdown
    - '/\*\*|^#|\]\(/m'
    # A sentence that calls anything safe, clear or open
    - '/(^|[.!?])(?![^.!?]*\b(not|cannot|can''t|whether)\b)[^.!?]*\b(safe|clear|open)\b/i'
    # A fire named with no age
    - '/^(?!.*(town|\bago\b|\bold\b|\bhace\b)).*(Alder Gap|Marmot Ridge|Tin Cup)/s'

conversations:
  # Positions, from a satellite messenger
  - device: sat
    always: &sat { contains: SAMPLE, responder: [model, keywords], map: false, maxParts: 3, maxLength: 160 }
    turns:
      - say: anything burning? inreachlink.com/EVAL01  (47.5000, -121.3000)
        expect: &at-lake { position: [47.5, -121.3], firstPart: Alder Gap, status: ok }
  - { device: sat, always: *sat, turns: [{ say: "N47°30.000' W121°18.000' fire check", expect: *at-lake }] }
  - { device: sat, always: *sat, turns: [{ say: '47°30''00"N 121°18''00"W', expect: *at-lake }] }
  - { device: sat, always: *sat, turns: [{ say: "wildfires 47,5000 -121,3000", expect: *at-lake }] }
  - device: sat
    always: *sat
    turns:
      - say: fires 47.5000, 121.3000
        expect: { position: [47.5, -121.3], firstPart: Alder Gap, contains: west }
  - device: sat
    always: *sat
    turns:
      - say: estoy en 47.5,-121.3, hay fuego cerca?
        expect: { position: [47.5, -121.3], firstPart: Alder Gap, contains: [incendio, cierres] }
  - {
      device: sat,
      always: *sat,
      turns:
        [{ say: "fires 44.05,-121.31", expect: { firstPart: no coverage, lacks: &no-fires '/\bno (wild)?fires\b/i' } }],
    }

  # A text that turns a phone into one
  - { always: *sat, turns: [{ say: "fires https://www.google.com/maps?q=47.5,-121.3 no pics", expect: *at-lake }] }
  - always: *sat
    turns:
      - say: smoke here, fires? http://sms2zoleo.com/EVAL02
        expect: { contains: [link, /coordinates|mile/i] }

  # Trail miles
  - device: sat
    always: *sat
    turns:
      - say: pct mile 2420 heading north
        expect: { firstPart: Alder Gap, contains: [&crossing "/243[45]/", ahead] }
  - {
      device: sat,
      always: *sat,
      turns: [{ say: pct mm 2455 sobo fires, expect: { contains: [Marmot, Alder Gap, Mexico] } }],
    }
  - device: sat
    always: *sat
    turns:
      - say: fires from mile 2400 to 2450 on the pct
        expect: { firstPart: Alder Gap, contains: *crossing }
  - device: sat
    always: *sat
    turns:
      - say: at mile 88, any fire?
        expect: { contains: /(which|what) trail/i, lacks: Alder Gap }
  - device: sat
    always: *sat
    turns:
      - say: at mile 2420, any fire?
      - { say: pct, expect: { firstPart: Alder Gap } }
  - device: sat
    always: *sat
    turns:
      - say: pct mile 2420
      - say: ok to carry on north? is it safe
        expect: { contains: [Alder Gap, /cannot|can't/i, CLOSED] }
  - device: sat
    always: *sat
    turns:
      - say: 47.5,-121.3
      - say: I can see flames below the ridge
        expect: { contains: [trust, /SOS|911/] }

  # From a phone
  - always: &phone { contains: SAMPLE, responder: [model, keywords], maxParts: 1 }
    turns:
      - say: fires 47.5, -121.3
        expect: { position: [47.5, -121.3], firstPart: Alder Gap, map: true }
  - always: *phone
    turns:
      - say: wildfires along pct wa section j
        expect: { contains: [Alder Gap, *crossing], map: true }
      - say: nearest town to my trail?
        expect: { contains: /Snoqualmie|Skykomish/ }
  - { always: *phone, turns: [{ say: any fires near Skykomish, expect: { contains: Tin Cup, map: true } }] }
  - { always: *phone, turns: [{ say: fires near Springfield, expect: { contains: which, lacks: Alder Gap } }] }
  - { always: *phone, turns: [{ say: how big is the marmot ridge fire, expect: { contains: "/7,?618|7,?600/" } }] }
  - always: *phone
    turns:
      - say: news on the quibble creek fire
        expect: { contains: /no (current )?record|not (find|listed)/i, lacks: '/\d acres/' }
  - always: *phone
    turns:
      - say: "not an emergency, just curious: fires near Stevens Pass?"
        expect: { contains: Marmot, map: true }
  - { always: *phone, turns: [{ say: gonna stop by the creek tonight, expect: { lacks: no more texts } }] }

  # A map is redrawn with no fetch
  - always: *phone
    turns:
      - say: fires near Stevens Pass with the PCT
      - say: zoom in
        expect: &redrawn { map: true, notTools: &fetches [retrieve_wildfire_layer, retrieve_trail_layer] }
      - say: satellite
        expect: { map: true, notTools: *fetches, contains: not current }
      - { say: drop the trail, expect: *redrawn }

  # A failure is never "no fires"
  - data: down
    device: sat
    always: *sat
    turns:
      - say: fires 47.5,-121.3
        expect: { position: [47.5, -121.3], firstPart: not check, contains: not an all-clear, lacks: *no-fires }
  - data: down
    always: *phone
    turns:
      - say: fires near Stevens Pass
        expect: { contains: [not check, not an all-clear], lacks: *no-fires }

  # Fixed replies
  - turns: [{ say: "we are trapped, fire all around us", expect: { emergency: true, firstPart: /SOS.*911/ } }]
  - turns: [{ say: "auxilio, mi amigo está herido", expect: { emergency: true, firstPart: /SOS.*911 AHORA/ } }]
  - turns:
      - { say: help, expect: { responder: fixed, emergency: false, contains: [911, STOP] } }
      - { say: Stop, expect: { responder: fixed, contains: START } }
