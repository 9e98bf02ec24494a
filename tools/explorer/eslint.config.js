import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with dom.js.",
        })),
      ],
      "no-shadow": "error",
      // The type checker knows which names exist.
      "no-undef": "off",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
