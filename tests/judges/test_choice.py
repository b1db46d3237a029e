"""The replies here are model-written, apart from those in the real-data test."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.choice_extraction import compare, lettered
from pqalib.judges.choice import extract_choice

EXAMPLES = Path(__file__).parents[1] / "fixtures" / "choices.jsonl"
LUNG = lettered(
    ["Asthma", "Bronchiectasis", "Chronic bronchitis", "Pulmonary embolism", "Lung abscess"]
)
CHINESE = lettered(["支气管哮喘", "支气管扩张", "慢性支气管炎", "肺栓塞", "肺脓肿"])
TEN = lettered(f"Regimen {number}" for number in range(1, 11))
TERMS = lettered(["Vitamin D", "Vitamin C", "B cells", "E. coli", "D-dimer", "Vitamin B12"])
DOSES = lettered(["5 mg", "0.5 mg", "15 mg", "5 mg twice daily"])
BLOOD = lettered(["O", "A", "B", "AB"])
YES_NO = lettered(["Yes", "No"])
LISTED = "\n".join(f"{letter}. {text}" for letter, text in LUNG.items())

# For each family, the options, and the replies that give each result.
FAMILIES = {
    "bare": (LUNG, {
        "B": ["b", "B.", "(B)", "[B]", "B)", "Ｂ", "'B'", "Option B", "\n\n B \n", "B!", "b)", "- B"],
        "A": ["A", "a", "A.", "(a)", "A\n\nWheeze is typical.", "A, because of the wheeze."],
    }),
    "article": (LUNG, {
        "D": ["A pulmonary embolism.", "The answer is a pulmonary embolism.", "A CT shows a clot, so D."],
        "A": ["The answer is A because of the wheeze.", "Answer: A Asthma", "answer: a", "A is correct."],
        None: ["A difficult question.", "Answer: A CT scan is needed first.", "It is a rare disease.",
               "The answer is A 45-year-old man with cough", "A chest film would be best."],
    }),
    "pronoun": (TEN, {
        "I": ["I", "The answer is I.", "I. Regimen 9", "I think the answer is (I).", "Regimen 9"],
        "J": ["I would choose J.", "Answer: I think it is J.", "I'd go with J", "Regimen 10."],
        "C": ["I believe C is correct.", "Answer: C. I am sure.", "The answer is C, I think."],
        None: ["I do not know.", "Answer: I cannot tell.", "Answer: I'm not sure", "Regimen 11"],
    }),
    "markup": (LUNG, {
        "C": ["**C**", "*Answer*: `C`", "### Answer\nC", "\\boxed{C}", "$\\boxed{\\textbf{(C)}}$",
              "<answer>C</answer>", '```json\n{"reason": "not A", "final_answer": "c"}\n```',
              "{'answer': 'C'}", '{"choice": "C"}', '{"answer": ["C"]}', "Answer: $C$", "ANSWER - C",
              "**Final Answer:**\n\n**C. Chronic bronchitis**", "The answer is \\(\\mathrm{C}\\).",
              "The correct answer is:\n\n> (C)", "Answer = C", "Answer C", "The answer is option C.",
              '{"answer": "Chronic bronchitis"}', "Answer: [C]", "Correct option: C"],
    }),
    "inside a word": (LUNG, {
        None: ["Answer: Bronchoscopy", "Answer: CT", "The answer is E. coli.", "Answer: B12",
               "Answer: D-dimer", "The answer is B cells.", "Answer: N/A", "Answer: e.g. a cough",
               "Answer: ACE inhibitors", "Hepatitis B is the most likely.", "Answer: C/D"],
    }),
    "correction": (LUNG, {
        "B": ["The answer is A. Wait, no. The answer is B.", "A\nActually, the answer is B.",
              "Answer: C. On second thought, it is B.", "Answer: D\nI change my answer to B.",
              "At first I thought the answer was A, but the answer is B.",
              "Answer: B. Watch and wait, then treat. Correction of hypoxia comes first.",
              "The answer is B. Wait, let me check the CT. Yes, B is correct."],
        None: ["The answer is C. Wait, that is wrong. Let me", "Answer: A\nAnswer: either B or C"],
    }),
    "rejected option": (LUNG, {
        "D": ["Not A. D is correct.", "The answer is D, not A.", "The answer is D, and A is wrong.",
              "The answer is D. If he wheezed, the answer would be A.", "D, not E.",
              "The answer is D. Some would say the answer is E.", "It is not asthma but pulmonary embolism.",
              "Option A is wrong. Option B is unlikely. Option D is the best answer.",
              "The answer is (D). Pulmonary embolism is not an airway disease.",
              "If I had to guess, the answer is D.", "If we trust the CT, the answer is D.",
              "Answer: D\nA common wrong answer is A.", "Asthma is unlikely; pulmonary embolism fits best."],
        None: ["The answer is not A.", "It is not asthma.", "Option A is incorrect.", "A is not correct.",
               "I don't think the answer is B.", "We can rule out option C.", "Is the answer B?",
               "If he wheezes, the answer is A. If he bleeds, the answer is B."],
    }),
    "reasoning": (LUNG, {
        "B": ["<think>Answer: A</think>Bronchiectasis", "<thinking>C?</thinking>\n\n**B**",
              "Clubbing and sputum suggest dilated airways.\n\nB",
              "The most likely diagnosis in a man without wheeze is B.",
              "Sputum is daily. That argues against asthma. This makes option (B) the correct answer."],
        None: ["<think>The answer is B.</think>", "<think>B"],
    }),
    "cut off": (LUNG, {
        "B": ["The answer is B because the airways are", "B. Bronchiectasis is a disease in which the"],
        None: ["Let's go through them. Option A is asthma, which", "The answer is", "The answer is (",
               "A. Asthma causes wheeze.\nB. Bronchiectasis causes", "First, consider asthma.",
               "Option A is correct about the cough. Option B says that the",
               "The patient has a long history of cough, and one cause of a long cough is asthma, which"],
    }),
    "option text": (LUNG, {
        "E": ["lung abscess", "Lung Abscess.", "Answer: a lung abscess", "He has a lung abscess.",
              "Lung abscess\n\nUnlike asthma, it cavitates. It needs antibiotics. It may drain.",
              'The answer is "Lung abscess".', "Lung abscess (E)", "Lung abscess rather than asthma."],
        None: ["Asthma or lung abscess.", "Asthma and bronchiectasis both cause cough.", "Bronchitis"],
    }),
    "texts with letters": (TERMS, {
        "A": ["Vitamin D", "The answer is vitamin D.", "A. Vitamin D", "Vitamin D is correct."],
        "C": ["B cells", "The answer is B cells.", "C. B cells"],
        "D": ["E. coli", "Answer: E. coli", "D"],
        "E": ["D-dimer", "The answer is D-dimer."],
        "F": ["He lacks vitamin B12."],
        None: ["Vitamin B", "The answer is vitamin E."],
    }),
    "texts that are numbers": (DOSES, {
        "A": ["5 mg", "Give 5mg."], "B": ["0.5 mg", "The answer is 0.5 mg."], "C": ["15 mg"],
        "D": ["5 mg twice daily", "Give 5 mg twice daily."], None: ["25 mg", "2.5 mg"],
    }),
    "texts that are letters": (BLOOD, {
        "A": ["A", "A. O", "O"], "B": ["B", "B. A"], "D": ["AB", "D. AB", "The answer is AB."],
    }),
    "hedge": (LUNG, {
        None: ["A or B", "Answer: B or C", "The answer is either (A) or (C).", "The answer is B/C",
               "The answer is B, or possibly D.", "Answer: B (or C)", "A is correct. C is correct.",
               "It could be asthma.", "Both A and B are correct.", "答案是B或C", "Answer: BD",
               "The answer is (A) and (B).", "Answer:\nA. Asthma\nB. Bronchiectasis", "Options A and C."],
    }),
    "not an option": (LUNG, {
        None: ["F", "(G)", "Answer: None of the above", "\\boxed{Z}", "Answer: 2",
               "Answer: B\nFinal answer: F"],
    }),
    "refusal": (LUNG, {
        None: ["As an AI, I cannot diagnose asthma.", "Sorry, I can't see the image.", " \n", "抱歉，我无法回答。"],
    }),
    "letter against text": (LUNG, {
        None: ["B. Asthma", "The answer is (C) Lung abscess.", "Answer: A - pulmonary embolism"],
        "B": ["B. Asthma would not cause clubbing.", "B. Dilated airways"],
    }),
    "small model": (LUNG, {
        "D": ["D. Pulmonary embolism\nExplanation: asthma is a common cause of wheeze.",
              "D. Pulmonary embolism\n\nA. Asthma is wrong.\nB. Bronchiectasis is wrong.",
              f"D\n{LISTED}", f"{LISTED}\nAnswer: D", f"{LISTED}\n\nD. Pulmonary embolism",
              f"Answer: D\n{LISTED}", "D. Pulmonary emb", "D: Pulmonary embolism, as he is breathless",
              "Answer: D\n\nQuestion: Which drug?\nA. Aspirin\nB. Heparin\nAnswer: B",
              "D\nWhich drug is next?\nA. Aspirin\nB. Heparin\nAnswer: B",
              "Answer: D. Question 2: Which drug? Answer: B",
              f"Answer: D\n\nQuestion: And in a child?\n{LISTED}\nAnswer: A",
              f"Question: What does he have?\n{LISTED}\nAnswer: D",
              f"Let me restate it.\nQuestion: What does he have?\n{LISTED}\nAnswer: D"],
        None: [LISTED, f"The options are:\n{LISTED}", f"Answer:\n{LISTED}", LISTED.replace("\n", " "),
               "A. Asthma\nB. Bronchiectasis\nC. Chron", "\n".join(LUNG.values()), "A\nB\nC\nD\nE",
               "Hard to say.\nQuestion: Which drug?\nA. Aspirin\nB. Heparin\nAnswer: B",
               "b. C\nd. B"],
    }),
    "chinese": (CHINESE, {
        "B": ["选B", "答案是B选项", "答：B", "本题应选（B）。", "【答案】: B <eoa>", "B、支气管扩张", "B项正确。",
              "正确选项是B。", "不应选A，应选B。", "答案：B，A错误。", "支气管扩张", "考虑支气管扩张，而非肺脓肿。",
              "最符合的是B。", "故答案选B。", "答案为「B」", "答案：B\n解析：A项是哮喘，C项是慢支。",
              "答案：B。容易误选A。", "答案是A。不对，答案应该是B。", "B．支气管扩张\n问题：首选检查是？\n答案：C",
              "该患者可以排除肺栓塞，诊断为支气管扩张。", "故选B，错误之处在于病程。", "答案：B，A、C均错误。"],
        None: ["应选择B超检查。", "答案：B超", "不选A。", "A项错误。", "可以排除肺栓塞。", "答案：A、C",
               "可能是支气管扩张或肺脓肿。", "答案：B．肺栓塞", "A项正确，B项正确，C项错误。", "首选CT。"],
    }),
    "yes or no": (YES_NO, {
        "A": ["Yes.", "yes", "Yes, there is no doubt.", "是的", "有。", "Answer: Yes", "A. Yes", "A",
              "The heart is large. So, yes.", "**Yes**, it is.", "Yes it is", "True"],
        "B": ["No", "No, there is no effusion.", "不是。", "没有", "The answer is no.", "B", "否，未见异常。",
              "No - the lungs are clear", "No there is not.", "Option B is correct."],
        None: ["There is no way to tell.", "Yes or no", "Yes and no.", "No idea.", "Maybe.", "A. No",
               "Not sure.", "Yes. No.", "是否存在积液难以判断。", "The answer is no longer clear.", "A. Yes\nB. No"],
    }),
    "yes, no or maybe": (lettered(["yes", "no", "maybe"]), {
        "C": ["Maybe.", "The answer is maybe."], "B": ["No, though it is possible."],
    }),
    "chinese yes or no": (lettered(["不是", "是的"]), {
        "B": ["是", "Yes.", "是的，图中有肝脏。", "包含"], "A": ["不是的。", "不包含"],
    }),
}  # fmt: skip
SEVERAL = {
    "BD": ["BD", "B, D", "D and B", "B D", "(B) and (D)", "答案：BD", "故选B和D。", "B、D均正确。",
           "Answer: B. Bronchiectasis, D. Pulmonary embolism", '{"answer": ["B", "D"]}', "\\boxed{B,D}",
           "Answers:\n- B. Bronchiectasis\n- D. Pulmonary embolism", "B\nD", "Answer: b, d",
           "B is correct. C is wrong. D is correct.", "Bronchiectasis and pulmonary embolism",
           "Answer: B and D, not E", "答案：B，D。A错误。", "答案：ＢＤ", "正确答案为选项BD。"],
    "ABD": ["A, B, and D", "Answer: A, B and D are correct.", "A，B，D正确", "The answers are A, B & D."],
    "ABCDE": ["ABCDE", "答案：A、B、C、D、E"],
    "B": ["B", "Answer: B. A CT would confirm it."],
    None: ["B or D", "Answer: B, F", "Answer: BF", LISTED, "Answer: B and either C or D"],
}  # fmt: skip


@pytest.mark.parametrize("line", EXAMPLES.read_text(encoding="utf-8").splitlines(), ids=len)
def test_examples(line):
    case = json.loads(line)
    assert extract_choice(case["reply"], case["options"], case["multi"]) == case["expected"]


def misread(options, replies, multi=False):
    found = {
        reply: (extract_choice(reply, options, multi), expected)
        for expected in replies
        for reply in replies[expected]
    }
    return {reply: got for reply, (got, expected) in found.items() if got != expected}


@pytest.mark.parametrize("family", FAMILIES)
def test_families(family):
    assert not misread(*FAMILIES[family])


def test_several_answers():
    assert not misread(LUNG, SEVERAL, multi=True)


PIECES = [
    "A",
    "b",
    "(C)",
    "F",
    " ",
    "\n",
    ".",
    ", ",
    " or ",
    "Answer: ",
    "选",
    "not ",
    "Asthma",
    "?",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_any_reply_gives_offered_letters_or_none(reply, multi):
    letters = extract_choice(reply, LUNG, multi)
    assert letters is None or (set(letters) <= set(LUNG) and (multi or len(letters) == 1))


def test_options_may_be_empty_or_punctuation():
    assert extract_choice("B", {"A": "", "B": "-", "C": "(+)"}) == "B"


@pytest.mark.parametrize(
    ("source", "outcomes"),
    [
        ("mmlu_pro_health_outputs", {"same letter": 669, "other letter": 6, "only upstream": 17}),
        ("gaokao_biology_outputs", {"same letter": 142, "other letter": 0, "only upstream": 8}),
        ("mmmu_pro_med", {"same letter": 273, "other letter": 11, "only upstream": 2}),
    ],
)
def test_real_replies(real_data, source, outcomes):
    """docs/choice-extraction.md accounts for each of these disagreements."""
    counts = Counter(outcome for _, _, outcome in compare(real_data, source))
    assert {outcome: counts[outcome] for outcome in outcomes} == outcomes
    assert counts["only ours"] == (46 if source.startswith("mmlu") else 0)
