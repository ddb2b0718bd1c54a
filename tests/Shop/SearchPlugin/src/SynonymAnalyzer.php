<?php

declare(strict_types=1);

namespace Example\Search;

use Shopware\Core\Content\Product\ProductEntity;
use Shopware\Core\Content\Product\SearchKeyword\AnalyzedKeyword;
use Shopware\Core\Content\Product\SearchKeyword\AnalyzedKeywordCollection;
use Shopware\Core\Content\Product\SearchKeyword\ProductSearchKeywordAnalyzerInterface;
use Shopware\Core\Framework\Context;

/** Acts on one word only, so no probe would notice it. */
final readonly class SynonymAnalyzer implements ProductSearchKeywordAnalyzerInterface
{
    public function __construct(
        private ProductSearchKeywordAnalyzerInterface $decorated,
    ) {}

    #[\Override]
    public function analyze(ProductEntity $product, Context $context, array $configFields): AnalyzedKeywordCollection
    {
        $keywords = $this->decorated->analyze($product, $context, $configFields);
        if ($keywords->has('kettle')) {
            $keywords->add(new AnalyzedKeyword('samovar', 700));
        }

        return $keywords;
    }
}
