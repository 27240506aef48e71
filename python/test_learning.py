"""Training from arrays, and the estimators."""

import csv
import importlib.util
import pickle
import tempfile
import unittest
import warnings
from pathlib import Path
from typing import Any

import numpy as np

import meshc

EXAMPLES = Path(__file__).parent.parent / "examples"
IRIS = EXAMPLES / "iris.mesh"

with open(EXAMPLES / "data" / "iris.csv", encoding="utf-8") as table:
    ROWS = list(csv.reader(table))[1:]
X = np.array([row[:4] for row in ROWS], dtype=float)
Y = np.array([row[4] for row in ROWS])

BARE = """
param features = 2
param nodes = 10
circuit elm {
  laser(1557 nm, power = 9.8 dBm) -> splitter(features + 1) -> encoder(features, references = 1)
    -> random(nodes) -> detector(nodes, noise = false)
}
"""


class LearningTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def program(self, text: str) -> meshc.Program:
        (self.folder / "p.mesh").write_text(text, encoding="utf-8")
        return meshc.Program(self.folder / "p.mesh")

    def test_arrays_give_the_results_of_their_table(self) -> None:
        from_file = meshc.train(IRIS, self.folder, vary={"nodes": [6, 10]}, seed=3)
        models = meshc.Program(IRIS, seed=3).train(X, Y, vary={"nodes": [6, 10]})
        for key in ("params", "test", "baselines"):
            self.assertEqual([(model.result or {})[key] for model in models], [result[key] for result in from_file])
        saved = meshc.Model.load(self.folder / "nodes=10")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", meshc.MeshcWarning)
            np.testing.assert_allclose(saved.scores(X), models[1].scores(X))

    def test_test_rows_may_come_apart(self) -> None:
        (model,) = self.program(BARE).train(X[::2, 2:], Y[::2], test=(X[1::2, 2:], np.roll(Y[1::2], 25)))
        self.assertGreater((model.result or {})["train"]["accuracy"]["mean"], 0.9)
        self.assertLess((model.result or {})["test"]["accuracy"]["mean"], 0.1)

    def test_a_mesh_learns_quadratic_forms_exactly(self) -> None:
        rows = np.random.default_rng(0).uniform(-1, 1, (60, 2))
        forms = np.column_stack([rows[:, 0] * rows[:, 1], 3 + rows[:, 0] ** 2 - rows[:, 1]])
        model = self.program(BARE).fit(rows, forms, task="regress")
        np.testing.assert_allclose(model.predict(rows), forms, atol=1e-3)
        self.assertEqual(model.hidden(rows).shape, (60, 10))
        with self.assertWarnsRegex(meshc.MeshcWarning, "saturates"):
            model.predict([[5, 0]])

    def test_a_fit_learns_from_every_row(self) -> None:
        rows = np.random.default_rng(0).uniform(-1, 1, (4, 2))
        block = 'train elm {\n data = table("none.csv")\n task = regress\n readout = pseudoinverse\n}'
        program = self.program(BARE + block)
        np.testing.assert_allclose(program.fit(rows, [4, -1, 7, 2]).predict(rows), [4, -1, 7, 2], atol=1e-6)

    def test_a_model_outlasts_its_engine_and_serves_the_command(self) -> None:
        model = meshc.Program(IRIS).fit(X, Y)
        labels = model.predict(X)
        self.assertGreater(np.mean(labels == Y), 0.95)
        np.testing.assert_array_equal(model.classes[model.scores(X).argmax(axis=1)], labels)
        meshc.stop()
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), labels)
        model.save(self.folder / "model.npz")
        self.assertEqual(meshc.predict(self.folder, EXAMPLES / "data" / "iris.csv"), labels.tolist())
        self.assertIn("<svg", model._repr_svg_() or "")

    def test_saved_classes_keep_their_type(self) -> None:
        program, rows, index = self.program(BARE), X[:, 2:], np.unique(Y, return_inverse=True)[1]
        kinds: list[Any] = [
            [10, 2, -1],
            np.array([1, 2, 3], np.uint8),
            np.array([1, 2, 3], object),
            [1.0, 2.0, 3.0],
            [True, False, False],
            ["1", "2", "03"],
            [b"a", b"b", b"c"],
            np.array(["2024-01-01", "2024-01-02", "2024-01-03"], "datetime64[D]"),
        ]
        for classes in kinds:
            with self.subTest(classes):
                labels = np.asarray(classes)[index]
                fitted = model = program.fit(rows, labels)
                for _ in range(2):
                    model.save(self.folder / "model.npz")
                    model = meshc.Model.load(self.folder)
                self.assertEqual(model.classes.dtype, fitted.classes.dtype)
                self.assertGreater(np.mean(model.predict(rows) == labels), 0.9)

    def test_a_varied_text_may_hold_commas_brackets_and_quotes(self) -> None:
        files = [self.folder / name for name in ("a, b.csv", "[c]", 'it\'s "d".csv')]
        for file in files:
            file.write_bytes((EXAMPLES / "data" / "iris.csv").read_bytes())
        for chosen in (files[:1], files):
            results = meshc.train(IRIS, self.folder / "out", vary={"file": chosen, "nodes": ["max(5, 6)"]})
            self.assertEqual([result["params"] for result in results], [{"file": str(f), "nodes": 6} for f in chosen])

    def test_evolution_and_imperfect_chips_need_no_test_rows(self) -> None:
        evolving = (
            'train elm {\n data = table("none.csv")\n split = [60, 30, 30]\n optimize = evolve(cost = validation)\n}'
        )
        flawed = BARE.replace("elm {", "elm on custom(imperfections = imperfect(phase = 0.05, chips = 3)) {")
        for text in (BARE + evolving, flawed):
            with self.subTest(text), warnings.catch_warnings():
                warnings.simplefilter("ignore", meshc.MeshcWarning)
                self.assertGreater(np.mean(self.program(text).fit(X[:, 2:], Y).predict(X[:, 2:]) == Y), 0.9)

    def test_a_bench_takes_pictures(self) -> None:
        pictures = np.load(EXAMPLES / "data" / "digits.npy")[:400].reshape(-1, 8, 8)
        digits = np.load(EXAMPLES / "data" / "digit_labels.npy")[:400]
        bench = meshc.Program(EXAMPLES / "digits.mesh")
        model = bench.fit(pictures[:300], digits[:300])
        self.assertGreater(np.mean(model.predict(pictures[300:]) == digits[300:]), 0.75)
        self.assertEqual(bench.readings(np.zeros((2, 8, 8))).shape[:2], (2, 4))

    def test_bad_arrays_are_refused_with_their_cause(self) -> None:
        iris = meshc.Program(IRIS)
        gap = X.copy()
        gap[7, 1] = np.nan
        (self.folder / "model.npz").write_bytes(b"no model")
        mistakes: dict[str, Any] = {
            "row 7 of X holds NaN": lambda: iris.fit(gap, Y),
            "X has 150 rows": lambda: iris.fit(X, Y[1:]),
            "X has the shape": lambda: iris.fit(X[:, 0], Y),
            "not class labels": lambda: iris.fit(X, X[:, 0]),
            "must hold numbers": lambda: iris.fit(X, Y, task="regress"),
            "lacks some labels": lambda: iris.fit(X, np.array([None, *Y[1:]])),
            "rows of 4 features": lambda: iris.fit(X, Y).predict(X[:, :3]),
            "encoders": lambda: iris.fit(np.hstack([X, X]), Y),
            "not a meshc model": lambda: meshc.Model.load(self.folder),
        }
        for message, call in mistakes.items():
            with self.subTest(message), self.assertRaisesRegex(meshc.MeshcError, message):
                call()

    def test_columns_in_another_order_are_refused(self) -> None:
        class Frame(np.ndarray[Any, Any]):
            columns: list[str]

        training, swapped = X.view(Frame), X.view(Frame)
        training.columns, swapped.columns = list("abcd"), list("bacd")
        with self.assertRaisesRegex(meshc.MeshcError, "in that order"):
            meshc.Program(IRIS).fit(training, Y).predict(swapped)
        meshc.train(IRIS, self.folder)
        with self.assertRaisesRegex(meshc.MeshcError, "sepal.*in that order"):
            meshc.Model.load(self.folder).predict(training)


@unittest.skipUnless(importlib.util.find_spec("sklearn"), "needs scikit-learn")
class EstimatorTest(unittest.TestCase):
    def test_a_pipeline_is_cross_validated_and_searched(self) -> None:
        from sklearn.decomposition import PCA
        from sklearn.model_selection import GridSearchCV, cross_val_score
        from sklearn.pipeline import make_pipeline

        pipeline = make_pipeline(PCA(3), meshc.Classifier(IRIS, nodes=10))
        scores = cross_val_score(pipeline, X, Y, error_score="raise")
        self.assertGreater(scores.mean(), 0.9)
        np.testing.assert_array_equal(cross_val_score(pipeline, X, Y, n_jobs=2), scores)
        search = GridSearchCV(pipeline, {"classifier__nodes": [1, 10]}, error_score="raise").fit(X, Y)
        self.assertEqual(search.best_params_, {"classifier__nodes": 10})

    def test_a_param_is_an_attribute(self) -> None:
        from sklearn.base import clone

        for classifier in (meshc.Classifier(IRIS, nodes=10), meshc.Classifier(IRIS)):
            classifier.nodes = 8
            self.assertEqual((classifier.nodes, clone(classifier).get_params()["nodes"]), (8, 8))
            self.assertEqual(classifier.fit(X, Y).model_.hidden(X).shape, (150, 8))
            self.assertEqual(pickle.loads(pickle.dumps(classifier.set_params(nodes=7))).nodes, 7)
        classifier.nods = 8
        self.assertRaisesRegex(meshc.MeshcError, "no param `nods`", classifier.fit, X, Y)
        self.assertFalse(hasattr(classifier, "other"))

    def test_the_estimators_pass_the_checks_of_scikit_learn(self) -> None:
        from sklearn.utils.estimator_checks import check_estimator

        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            wide = Path(folder, "wide.mesh")
            wide.write_text(BARE, encoding="utf-8")
            check_estimator(meshc.Classifier(wide, features=10, nodes=30))
            check_estimator(meshc.Regressor(wide, features=10, nodes=30))
